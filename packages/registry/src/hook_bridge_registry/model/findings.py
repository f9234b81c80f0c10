"""What `doctor` finds."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["fault", "warning", "note"]
    """A fault keeps a hook from firing or from working, or the ledger from recording."""
    code: str
    message: str
    fix: str


def fault(code: str, message: str, fix: str) -> Finding:
    return Finding("fault", code, message, fix)


def warning(code: str, message: str, fix: str) -> Finding:
    return Finding("warning", code, message, fix)
