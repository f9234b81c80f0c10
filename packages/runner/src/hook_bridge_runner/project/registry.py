"""Reads the values of `agnos.json`, without the SDK, so that a broken install can still do so."""

import json
import os
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from hook_bridge_runner._generated.events import REGISTRY_KEYS
from hook_bridge_runner._generated.guards import FILTERS, GUARD_EVENTS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.packs.cache import Cached
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.pins import Pin

NAME = "agnos.json"
BRIDGE = "bridge"
MAX_BYTES = 16 * 1024 * 1024
NODE_SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".mts")

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//[^\r\n]*+|/\*.*?(\*/|\Z)', re.DOTALL)
_CONFLICT = re.compile(rb"(?m)^<{7}")
_PROJECT_VARIABLE = re.compile(r"^\$\{?[A-Z]+_PROJECT_DIR\}?/")
_INTERPRETER = re.compile(r"|node|(uv run( --script)?|(uv run )?(\S*/)?python[\d.]*)")
_PYTHON_HOOK = re.compile(rb"(?m)^[ \t]*@(hook_bridge\.)?hook\b")
# Any spelling of the import counts, since a bridge hook taken for a native script blocks nothing.
_IMPORTS_TYPESCRIPT_SDK = re.compile(rb"""["'`]hook-bridge-sdk["'`]""")


class InvalidRegistry(Exception):
    """The registry cannot be used. `place` is the keys and indexes that lead to the fault."""

    def __init__(self, cause: str, place: Sequence[str | int] = ()) -> None:
        steps = ".".join(map(str, place))
        super().__init__(f"`{steps}`: {cause}" if steps else cause)
        self.cause, self.place = cause, place


class Listed(NamedTuple):
    """One hook as the registry lists it, in either shape."""

    key: str
    """The registry's name for the hook's event."""
    matcher: str | None
    handler: Json
    place: tuple[str | int, ...]


def read_bytes(folder: str) -> bytes | None:
    """The registry in `folder`, or None if there is none. Raises InvalidRegistry."""
    try:
        with open(os.path.join(folder, NAME), "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise InvalidRegistry(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
            return file.readall()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InvalidRegistry(str(error.strerror)) from None


def parse(data: bytes) -> Json:
    """The values in a registry's text, which may hold comments. Raises InvalidRegistry."""
    try:
        values = _decode(data.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError:
        raise InvalidRegistry("it is not UTF-8") from None
    except (ValueError, RecursionError) as error:
        cause = "it has a merge conflict" if _CONFLICT.search(data) else f"it is not JSON: {error}"
        raise InvalidRegistry(cause) from None
    if not isinstance(values, dict):
        raise InvalidRegistry("it is not a JSON object")
    return values


def _decode(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except ValueError:  # to look for comments takes longer than to decode, and few files have any
        return _DECODER.decode(_STRING_OR_COMMENT.sub(_without_comment, text))


def _without_comment(found: re.Match[str]) -> str:
    """A comment leaves its line ends, so that an error names the right line."""
    is_unclosed = found[2] == ""
    return found[0] if found[1] or is_unclosed else " " + "\n" * found[0].count("\n")


def _object(pairs: list[tuple[str, Any]]) -> Json:
    """Refuse a repeated key, because the hooks under the first would be lost silently."""
    if len(values := dict(pairs)) < len(pairs):
        twice = next(key for key, _ in pairs if values.pop(key, pairs) is pairs)
        raise InvalidRegistry(f"the key {twice!r} stands twice")
    return values


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is no value")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_refuse_constant)


def listed(values: Json, only_key: str | None = None) -> Iterator[Listed]:
    """The hooks of a valid registry, in declared order."""
    hooks = values.get("hooks", {})
    if isinstance(hooks, list):
        for index, each in enumerate(hooks):
            if only_key in (None, each["event"]):
                yield Listed(each["event"], each.get("matcher"), each, ("hooks", index))
        return
    for key, groups in hooks.items():
        if only_key in (None, key) and not key.startswith("$"):
            for position, group in enumerate(groups):
                for index, each in enumerate(group["hooks"]):
                    place = "hooks", key, position, "hooks", index
                    yield Listed(key, group.get("matcher"), each, place)


def bridge_hooks(values: Json, root: str, event: str) -> Iterator[tuple[str, Listed]]:
    """The bridge hooks for one event of the Contract, each with its command."""
    for each in listed(values, REGISTRY_KEYS[event]):
        if command := bridge_command(each.handler, root):
            yield command, each


def has_hooks(values: Json, root: str, event: str, harness: str) -> bool:
    """Whether a hook, a ready guard or a rule judges an event. After a tool, only filters count.

    A pack counts on the gates of a tool, whatever it holds. A pack that the cache lacks may have a
    filter, but it holds back no prompt.
    """
    if extends(values) and event in ("tool.before", "permission.request"):
        return True
    return _declares(values, root, event, harness) or _cached_packs_declare(values, event, harness)


def _cached_packs_declare(values: Json, event: str, harness: str) -> bool:
    """This runs nothing and must work in a broken install, so it takes the cache as it is."""
    waiting: list[tuple[object, Pin | None]] = [(each, None) for each in extends(values)]
    seen = set()
    for item, parent in waiting:
        try:
            pin = Pin.read(item).under(parent)
            if (folder := Cached.of(pin).files) not in seen:
                seen.add(folder)
                if _declares(found := parse(read_bytes(folder) or b""), folder, event, harness):
                    return True
                waiting += [(each, pin) for each in extends(found)]
        except (PackError, InvalidRegistry, LookupError, TypeError, AttributeError):
            if event == "tool.after":
                return True
    return False


def _declares(values: Json, root: str, event: str, harness: str) -> bool:
    is_after = event == "tool.after"
    guards = guards_on(values, event)
    if any(each in FILTERS for each in guards) if is_after else guards:
        return True
    if event == "tool.before" and settings(values).get("rules"):
        return True
    handlers = (each.handler for _, each in bridge_hooks(values, root, event))
    return any(goes_to(each, harness) and (not is_after or each.get("filter")) for each in handlers)


def settings(values: Json) -> Json:
    """Our own settings in a valid registry. The policy's keys among them are not yet checked."""
    return values.get("hookBridge") or {}


def extends(values: Json) -> list[object]:
    """The items of `extends`, which are not yet checked. What is not a list is one faulty item."""
    items = settings(values).get("extends", [])
    return items if isinstance(items, list) else [items]


def guards_on(values: Json, event: str) -> list[str]:
    """The ready guards that a registry names, and that have a hook for an event."""
    named = settings(values).get("guards")
    named = named if isinstance(named, list) else [named]
    return [guard for guard, events in GUARD_EVENTS.items() if event in events and guard in named]


def goes_to(handler: Json, harness: str) -> bool:
    agents = handler.get("agents")
    return agents is None or harness in agents


def bridge_command(handler: Json, root: str) -> str | None:
    """The command of a bridge hook, or None for a native script.

    A handler that names no protocol is a bridge hook too if its command only runs a file that
    uses one of our SDKs. As a native script, such a file would let every call pass.
    """
    command: str = handler.get("command") or ""
    if handler.get("protocol") is not None:
        return command if handler["protocol"] == BRIDGE else None
    if "args" in handler or not command.rstrip("'\"").endswith((".py", *NODE_SUFFIXES)):
        return None
    with suppress(ValueError, OSError):
        is_path = os.path.isfile(os.path.join(root, command))
        *interpreter, name = [command] if is_path else shlex.split(command)
        name = from_root(name)
        if _INTERPRETER.fullmatch(" ".join(interpreter)) and uses_sdk(os.path.join(root, name)):
            return name if name.endswith(".py") else f"node {shlex.quote(os.path.join('.', name))}"
    return None


def files_in(command: str) -> list[str]:
    """A command, and then each of its words, as paths from the root. Some are files."""
    words = [command]
    with suppress(ValueError):
        words += shlex.split(command)
    return [from_root(word) for word in words if word]


def from_root(word: str) -> str:
    """A word of a hook's command as a path from the project's root."""
    return posixpath.normpath(_PROJECT_VARIABLE.sub("", word))


def uses_sdk(path: str) -> bool:
    """Whether a Python or JavaScript file holds a bridge hook. Raises OSError."""
    with open(path, "rb") as file:
        source = file.read(MAX_BYTES)
    if path.endswith(".py"):
        return b"hook_bridge" in source and bool(_PYTHON_HOOK.search(source))
    return bool(_IMPORTS_TYPESCRIPT_SDK.search(source))


def telling_words(event: str) -> str | None:
    """A pattern for `grep -wE`, which finds the words that may declare a hook on a gate.

    The pattern is the last resort, for a registry that nothing can parse. None says that the event
    then passes: a person must be able to go on typing prompts. Installed entries hold a copy of the
    pattern, so the keys for ready guards, rules, packs and filters are already included.
    """
    return {
        "tool.before": f"{REGISTRY_KEYS['tool.before']}|guards|rules|extends",
        "permission.request": f"{REGISTRY_KEYS['permission.request']}|extends",
        "tool.after": "filter.: *true",
    }.get(event)
