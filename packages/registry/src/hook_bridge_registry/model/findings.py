"""What `doctor` finds."""

from typing import Literal, NamedTuple

from hook_bridge_registry.model.remarks import Remark, plain

Level = Literal["fault", "warning", "note"]


class Finding(NamedTuple):
    """One item of `doctor`'s report."""

    level: Level
    """A fault keeps a hook from firing or from working, or the ledger from recording."""
    code: str
    message: str
    fix: str


class Problem(NamedTuple):
    """What one check finds. Problems that are alike are joined into one `Finding`."""

    level: Level
    code: str
    remark: Remark
    fix: str


def fault(code: str, message: Remark | str, fix: str) -> Problem:
    return Problem("fault", code, plain(message) if isinstance(message, str) else message, fix)


def warning(code: str, message: Remark | str, fix: str) -> Problem:
    return fault(code, message, fix)._replace(level="warning")
