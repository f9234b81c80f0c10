"""Takes apart a file in which git has marked a merge conflict."""

import re
from pathlib import Path

from hook_bridge_registry.errors import RegistryError

_HUNK = re.compile(
    r"^<{7}[^\n]*\n(.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\r?\n(.*?)^>{7}[^\n]*(?:\n|\Z)",
    re.MULTILINE | re.DOTALL,
)


def sides(text: str) -> list[str]:
    """The file as each branch has it, ours first. With no conflict, only the file itself."""
    if ">>>>>>>" not in text or not _HUNK.search(text):
        return [text]
    return [_HUNK.sub(r"\1", text), _HUNK.sub(r"\2", text)]


def error(path: Path) -> RegistryError:
    return RegistryError(f"{path}: it has a merge conflict. Resolve that first.")
