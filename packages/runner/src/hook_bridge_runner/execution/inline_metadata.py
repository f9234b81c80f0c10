"""Reads the dependencies and the Python version that a hook file's inline metadata asks for."""

import operator
import re
import sys
import tomllib
from typing import Any, NamedTuple

from hook_bridge_runner.errors import HookFailure

# An earlier project holds some of these names on the public index. They are never fetched,
# even when a dependency asks for them.
OUR_PACKAGES = tuple(
    f"hook-bridge{each}" for each in ("", "-sdk", "-runner", "-registry", "-work", "-cli")
)

_BLOCK = re.compile(r"(?m)^# /// script[ \t]*\n((?:#(?: .*)?\n)+?)# ///[ \t]*$")
_NAME = re.compile(r"\s*([\w.-]*)")
_CLAUSE = re.compile(r"\s*(~=|[=!<>]=|[<>])\s*(\d+(?:\.\d+)*)(\.\*|(?:a|b|rc)\d+)?\s*")
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


class Needs(NamedTuple):
    """The packages that uv must install for a hook file."""

    dependencies: tuple[str, ...]
    """Our own packages are left out, because hooks use the runner's copies of them."""
    settings: dict[str, Any]
    """The table `[tool.uv]`."""


def needs_of(source: bytes) -> Needs | None:
    """What must be installed, if anything. Raises HookFailure for metadata that cannot be met."""
    block = _BLOCK.search(b"\n".join(source.splitlines()).decode("utf-8-sig", "replace"))
    if block is None:
        return None
    try:
        metadata = tomllib.loads(re.sub(r"(?m)^# ?", "", block[1]))
    except tomllib.TOMLDecodeError as error:
        raise HookFailure(f"has inline script metadata that is not TOML: {error}") from None
    _require_python(metadata.get("requires-python", ""))
    named = metadata.get("dependencies", [])
    if not isinstance(named, list) or not all(isinstance(each, str) for each in named):
        raise _malformed("dependencies", "list of strings")
    if not (dependencies := sorted(each for each in named if not is_ours(each))):
        return None
    tool = metadata.get("tool", {})
    if not isinstance(tool, dict) or not isinstance(settings := tool.get("uv", {}), dict):
        raise _malformed("tool.uv", "table")
    for key in ("constraint-dependencies", "override-dependencies"):  # the runner adds to these
        if not isinstance(settings.get(key, []), list):
            raise _malformed(f"tool.uv.{key}", "list")
    if not isinstance(settings.get("sources", {}), dict):
        raise _malformed("tool.uv.sources", "table")
    return Needs(tuple(dependencies), settings)


def _malformed(key: str, kind: str) -> HookFailure:
    return HookFailure(f"has inline script metadata whose `{key}` is no {kind}")


def is_ours(requirement: object) -> bool:
    """Whether a requirement names one of our own packages."""
    name = _NAME.findall(str(requirement))[0]
    return re.sub(r"[-_.]+", "-", name).lower() in OUR_PACKAGES


def _require_python(wanted: object) -> None:
    """A worker is a fork of the runner, so a hook can have no other Python than the runner's."""
    if not isinstance(wanted, str):
        raise _malformed("requires-python", "string")
    for text in filter(str.strip, wanted.split(",")):
        if not (clause := _CLAUSE.fullmatch(text)):
            raise _malformed("requires-python", "range of versions, such as `>=3.11`")
        if not _admits(*clause.groups()):
            raise HookFailure(
                f"requires Python {wanted}, but hooks run on the runner's Python, which is "
                f"{'.'.join(map(str, sys.version_info[:3]))}: change its `requires-python`, or "
                "install hook-bridge on a Python that suits it"
            )


def _admits(comparison: str, version: str, suffix: str | None) -> bool:
    """Whether one clause admits this Python. A pre-release counts as its release, as in uv."""
    ours, named = sys.version_info[:3], tuple(map(int, version.split(".")))
    if comparison == "~=":
        return ours >= named and ours[: len(named) - 1] == named[:-1]
    if suffix == ".*":
        return bool(_COMPARISONS[comparison](ours[: len(named)], named))
    return bool(_COMPARISONS[comparison](ours, (*named, 0, 0)[:3]))
