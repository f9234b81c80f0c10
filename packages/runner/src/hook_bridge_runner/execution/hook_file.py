"""A Python hook file, with all that a worker needs to load the file."""

import codecs
import os
from typing import NamedTuple, Self

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.inline_metadata import Needs, needs_of
from hook_bridge_runner.system import folders


class HookFile(NamedTuple):
    path: str
    source: bytes
    needs: Needs | None
    folder: str
    """The current folder for the file's hooks. Empty means the runner's current folder."""
    neighbourhood: str
    """Files with the same value see the same modules, and so can share a process."""

    @classmethod
    def read(cls, path: str, folder: str = "") -> Self:
        try:
            source = folders.read(path)
        except FileNotFoundError:
            raise HookFailure(f"is missing: there is no {path}") from None
        except OSError as error:
            raise HookFailure(f"cannot be read: {error.strerror}") from None
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise HookFailure("is saved as UTF-16, which Python cannot read: save it as UTF-8")
        needs = needs_of(source) if b"# /// script" in source else None
        return cls(path, source, needs, folder, f"{os.path.dirname(path)}\0{folder}\0{needs}")
