# Generated from contract/ by `nox -s generate`. Do not edit.

GUARD_EVENTS: dict[str, tuple[str, ...]] = {
    "data": ("tool.before",),
    "infra": ("tool.before",),
    "supply": ("tool.before",),
}
FILTERS: tuple[str, ...] = ()
