# Generated from contract/ by `nox -s generate`. Do not edit.

GUARD_EVENTS: dict[str, tuple[str, ...]] = {}
FILTERS: tuple[str, ...] = ()
