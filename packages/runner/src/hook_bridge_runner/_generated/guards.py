# Generated from contract/ by `nox -s generate`. Do not edit.

GUARD_EVENTS: dict[str, tuple[str, ...]] = {
    "git": ("tool.before",),
    "files": ("tool.before",),
    "secrets": ("tool.after", "tool.before"),
    "data": ("tool.before",),
    "infra": ("tool.before",),
    "supply": ("tool.before",),
    "system": ("tool.before",),
    "hooks": ("tool.before",),
    "reads": ("permission.request", "tool.before"),
    "format": ("tool.after",),
}
FILTERS: tuple[str, ...] = ("secrets",)
