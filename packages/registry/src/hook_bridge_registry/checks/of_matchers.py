"""Checks a hook's matcher, for both `doctor` and `hooks add`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.checks import spelling
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY, has_tool
from hook_bridge_registry.model.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_registry.model.grouping import listed
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.event.matchers import matches, matches_all, plain_names
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter


def _native_names(adapter: Adapter) -> list[str]:
    return [name for mapping in adapter.tools for name in mapping.names if "{" not in name]


_REFERENCE = ADAPTERS[DEFAULT_PROTOCOL]
# `_SHARED` has the names that mean a tool on every harness. `_KNOWN` adds each harness's own.
_SHARED = _native_names(_REFERENCE)
_SHARED += [name for each in ADAPTERS.values() for tool in each.tools for name in tool.answers_to]
_KNOWN = [*_SHARED, *(name for each in ADAPTERS.values() for name in _native_names(each))]
_BY_LOWER_CASE = {name.lower(): name for name in reversed(_KNOWN)}
_ONE_GROUP = re.compile(r"\^?\((?:\?:)?([^()]*)\)\$?")


def check(hook: Declaration, agents: Sequence[str]) -> Iterator[Problem]:
    """Report each part of a matcher that misses its tool. `agents` are the registry's harnesses."""
    if hook.event not in EVENT_OF_KEY or not has_tool(hook.event) or matches_all(hook.matcher):
        return
    matcher = str(hook.matcher)
    reached = [each for each in ADAPTERS.values() if each.id in agents and hook.goes_to(each.id)]
    fixes = []
    for name in _alternatives(matcher):
        if name in _SHARED or _is_of_its_protocol(hook, name):
            continue
        if name in _KNOWN:
            yield from _own_name(hook, name, reached)
        elif fix := _advice(name, matcher):
            fixes.append(fix)
    if rule := re.fullmatch(r"(\w+)\([^|?]*[ :*/][^|]*\)", matcher):
        fixes.append(f"A matcher is no permission rule: write {rule[1]}, and test in the hook.")
    for fix in fixes:
        text = "{hook}: part of the matcher {matcher!r} matches no tool."
        yield fault("matcher", remark(text, hook, matcher=matcher), fix)


def _alternatives(matcher: str) -> Sequence[str]:
    """The names in a plain list, or the branches of a regular expression without their anchors."""
    if (names := plain_names(matcher)) is not None:
        return names
    inner = whole[1] if (whole := _ONE_GROUP.fullmatch(matcher)) else matcher
    if "(" in inner:  # a branch of an inner group is only a part of a name
        return ()
    return [part.removeprefix("^").removesuffix("$") for part in inner.split("|")]


def _is_of_its_protocol(hook: Declaration, name: str) -> bool:
    """Whether a native script names a tool as its harness does. Such a name holds everywhere."""
    if hook.protocol not in ADAPTERS:
        return False
    own = _native_names(ADAPTERS[hook.protocol])
    if not CONFIGS[hook.protocol].regex_matchers:
        return name in own
    # Such a harness finds `read_file` by `read`, and Qwen Code also by `ReadFile`.
    return any(name in each or name == each.title().replace("_", "") for each in own)


def _own_name(hook: Declaration, name: str, reached: Sequence[Adapter]) -> Iterator[Problem]:
    """Report one harness's own name for a tool, which misses the same tool on other harnesses."""
    mappings = [tool for each in ADAPTERS.values() for tool in each.tools if name in tool.names]
    shared = list(dict.fromkeys(each for tool in mappings for each in tool.answers_to))
    missed = [each.title for each in reached if _misses(hook, each, shared)]
    if missed:
        owners = [each.title for each in ADAPTERS.values() if name in _native_names(each)]
        cause = (
            f"{name!r} in its matcher is the name that {listed(owners)} "
            f"give{'s' * (len(owners) == 1)} that tool, so the hook misses it on {listed(missed)}."
        )
        advised = "|".join(each for each in shared if each in _native_names(_REFERENCE))
        fix = f"Write {advised}, which holds on every harness, or give the hook an `agents` list."
        yield fault("matcher", remark("{hook}: {cause}", hook, cause=cause), fix)


def _misses(hook: Declaration, adapter: Adapter, shared: list[str]) -> bool:
    """Whether a harness has tools with the `shared` names, and the matcher finds none of them."""
    names = [(*tool.names, *tool.answers_to) for tool in adapter.tools]
    alike = [name for each in names if set(each) & set(shared) for name in each]
    try:
        return bool(alike) and not matches(hook.matcher, alike)
    except re.error:  # the matcher is in its harness's own dialect, which `install` reports
        return False


def _advice(name: str, matcher: str) -> str | None:
    """Advice for a name that no mapping has. A name like no known one may be a real tool's."""
    is_list = plain_names(matcher) is not None
    if name.startswith("mcp__"):
        lacks_tool = is_list and name.count("__") < 2
        return f"Write {name}__.* for all of a server's tools." if lacks_tool else None
    if meant := _BY_LOWER_CASE.get(name.lower()):
        return f"Write {meant}: names are case-sensitive."
    bare = unicodedata.normalize("NFKC", name).strip().removesuffix(".")
    if meant := _BY_LOWER_CASE.get(bare.lower()):
        return f"Write {meant}, and not {name!a}."
    is_open = not (is_list or matcher.startswith("^") or matcher.endswith("$"))
    if not bare.isidentifier() or (is_open and any(name in each for each in _KNOWN)):
        return None
    meant = spelling.meant(bare, _KNOWN)
    return meant and f"Write {meant}, and not {name!a}."
