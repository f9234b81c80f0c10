"""Takes apart a file in which git has marked a merge conflict."""

import re
from pathlib import Path

from hook_bridge_registry.errors import RegistryError

_HUNK = re.compile(
    r"^<{7}[^\n]*\n(.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\r?\n(.*?)^>{7}[^\n]*(?:\n|\Z)",
    re.MULTILINE | re.DOTALL,
)


def sides(text: str) -> list[str]:
    """Each branch's version of the text, ours first. A text with no conflict is its only side."""
    if ">>>>>>>" not in text or not _HUNK.search(text):
        return [text]
    return [_HUNK.sub(r"\1", text), _HUNK.sub(r"\2", text)]


def error(path: Path) -> RegistryError:
    return RegistryError(f"{path}: it has a merge conflict. Resolve that first.")
