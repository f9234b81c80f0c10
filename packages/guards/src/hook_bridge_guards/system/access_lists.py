"""Reads a change to a Windows access list as the `chmod` mode that it comes closest to."""

import re

from hook_bridge import Command
from hook_bridge_guards.calls.windows import text_of

_EVERYONE = (
    r"(everyone|(builtin\\)?users|authenticated users|guests?|\*s-1-1-0|\*s-1-5-(11|32-545))"
)
_INHERITANCE = r"(\((oi|ci|io|np|i)\))*"


def mode_of(command: Command) -> str:
    """Empty for a change of owner, and for any other that no mode describes."""
    if command.program not in ("icacls", "cacls"):
        return ""
    text = text_of(command)
    if re.search(rf"/(deny|d) \S+:?{_INHERITANCE}\(?(f|r|rx|m)\b", text):
        return "000"
    granted = text.partition("/remove")[0]
    if opened := re.search(rf"{_EVERYONE}:{_INHERITANCE}\(?(\w+)", granted):
        return "777" if opened[opened.lastindex or 0] in ("f", "m", "w", "c", "ga", "gw") else "a+r"
    return "600" if "/inheritance:r" in text and "/grant" in text else ""
