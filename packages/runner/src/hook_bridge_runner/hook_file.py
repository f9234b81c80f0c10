"""A Python hook file, and the dependencies that its inline script metadata names."""

import codecs
import os
import re
import tomllib
from typing import NamedTuple, Self

from hook_bridge_runner import folders
from hook_bridge_runner.errors import HookFailure

_METADATA = re.compile(r"(?m)^# /// script[ \t]*\n((?:#(?: .*)?\n)+?)# ///[ \t]*$")
_OUR_PACKAGES = re.compile(
    r"(?i)\s*hook[-_.]bridge([-_.](sdk|runner|registry|work|cli))?(?![\w.-])"
)


class HookFile(NamedTuple):
    path: str
    source: bytes
    dependencies: tuple[str, ...]
    """Besides our own packages, for which the runner's copies stand in."""
    neighbourhood: str
    """Files with the same value see the same modules, and so can share a process."""

    @classmethod
    def read(cls, path: str) -> Self:
        try:
            source = folders.read(path)
        except FileNotFoundError:
            raise HookFailure(f"is missing: there is no {path}") from None
        except OSError as error:
            raise HookFailure(f"cannot be read: {error.strerror}") from None
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise HookFailure("is saved as UTF-16, which Python cannot read: save it as UTF-8")
        dependencies = _dependencies(source) if b"# /// script" in source else ()
        return cls(path, source, dependencies, "\n".join([os.path.dirname(path), *dependencies]))


def _dependencies(source: bytes) -> tuple[str, ...]:
    block = _METADATA.search(b"\n".join(source.splitlines()).decode("utf-8-sig", "replace"))
    if block is None:
        return ()
    try:
        named = tomllib.loads(re.sub(r"(?m)^# ?", "", block[1])).get("dependencies", [])
    except tomllib.TOMLDecodeError as error:
        raise HookFailure(f"has inline script metadata that is not TOML: {error}") from None
    if not isinstance(named, list) or not all(isinstance(each, str) for each in named):
        raise HookFailure("has inline script metadata whose `dependencies` is no list of strings")
    return tuple(sorted(each for each in named if not _OUR_PACKAGES.match(each)))
