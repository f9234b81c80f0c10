"""Sets the version in each hand-written file that states it. Generation sets it elsewhere."""

import re
from pathlib import Path

_VERSION = r"(?:0|[1-9][0-9]*)(?:\.(?:0|[1-9][0-9]*)){2}"  # neither pip nor npm rewrites this form
_OWN = r'^version = "'
_SIBLING_PIN = r'"hook-bridge-\w+(?:\[[\w, -]+\])?=='
_BUILT_FILE = r"\bhook[-_]bridge(?:[-_][a-z]+)?-"
# For each file, the pattern of the text that comes just before the version.
_PLACES = {
    "contract/VERSION": "^",
    "pyproject.toml": _OWN,
    "packages/*/pyproject.toml": f"{_OWN}|{_SIBLING_PIN}",
    "packages/*/package.json": r'^  "version": "',
    "README.md": _BUILT_FILE,
    "docs/*.md": _BUILT_FILE,
}


def set_version(root: Path, version: str) -> None:
    if not re.fullmatch(_VERSION, version):
        raise ValueError(f"{version!r} is no version: give three numbers, as in 1.2.3")
    for pattern, before in _PLACES.items():
        for path in root.glob(pattern):
            text = path.read_text(encoding="utf-8")
            text = re.sub(f"(?m)({before}){_VERSION}", rf"\g<1>{version}", text)
            path.write_text(text, encoding="utf-8", newline="\n")
