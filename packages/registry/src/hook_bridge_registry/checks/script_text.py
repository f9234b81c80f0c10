"""Checks a script's encoding and line ends, whose faults a system reports only as "not found"."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks import handlers
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_registry.model.remarks import remark

_SHELL = re.compile(r"(ba|da|k|z)?sh")
_SHELL_SHEBANG = re.compile(rb"#![^\r\n]*\b(ba|da|k|z)?sh\b")
_READ_BYTES = 1 << 20
_FIX = "Save it as UTF-8 with no BOM and LF line ends. `eol=lf` in .gitattributes keeps it so."


def check(root: Path, hook: Declaration) -> Iterator[Problem]:
    words = hook.files[1:]
    in_shell = len(words) > 1 and bool(_SHELL.fullmatch(os.path.basename(words[0])))
    name = next((word for word in words[in_shell:] if not word.startswith("-")), "")
    # The runner loads such a file itself.
    if hook.protocol == BRIDGE and name.endswith(".py"):
        return
    name = handlers.from_root(hook, name)
    if os.path.isfile(root / name) and os.access(root / name, os.R_OK):
        with (root / name).open("rb") as file:
            cause = _cause(file.read(_READ_BYTES), in_shell)
        if cause:
            text = "{hook}: {file} {cause}, so it cannot run as written."
            yield fault("script-text", remark(text, hook, file=name, cause=cause), _FIX)


def _cause(data: bytes, in_shell: bool) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "is saved as UTF-16"
    if data.startswith(codecs.BOM_UTF8):
        return "starts with a byte order mark (BOM)"
    if b"\0" in data:  # a compiled program
        return None
    # Other interpreters take any line ends, but the kernel reads the first line.
    if data.startswith(b"#!") and not in_shell and not _SHELL_SHEBANG.match(data):
        data = data.partition(b"\n")[0]
    return "has CRLF or CR line ends" if re.search(rb"(?m)\r$|\A.*\r", data) else None
