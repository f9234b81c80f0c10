"""Moves values between native JSON and the generic wire, along a mapping's links."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Json = dict[str, Any]


class Codec(NamedTuple):
    """Converts a value whose native form differs from the Contract's."""

    decode: Callable[[Any], Any]
    encode: Callable[[Any], Any]


def renamed(words: dict[str, str]) -> Codec:
    """Make a codec from `words`, which maps a harness's words for a field to the Contract's."""
    back = {ours: theirs for theirs, ours in words.items()}
    return Codec(lambda word: words.get(str(word), word), lambda word: back.get(word, word))


class Link(NamedTuple):
    generic: str
    native: tuple[str, ...]
    """The value is read from, and written to, the first of these paths that has a value."""
    codec: Codec | None = None


def get(value: Any, path: str) -> Any:
    """The value at a dotted path, or None."""
    for step in path.split(".") if path else ():
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step.isdigit() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def first_path(value: Any, paths: tuple[str, ...]) -> str:
    """The first path that has a value which is not empty, or else the very first."""
    if len(paths) == 1:
        return paths[0]
    return next((path for path in paths if get(value, path) not in (None, "")), paths[0])


def put_all(holder: Json, values: Json) -> Json:
    for path, value in values.items():
        holder = put(holder, path, value)
    return holder


def put(holder: Any, path: str, value: Any) -> Any:
    """A copy of `holder` with `value` at a dotted path. None removes a key."""
    if not path:
        return value
    step, _, rest = path.partition(".")
    if value is None and get(holder, path) is None:
        return holder
    inner = put(get(holder, step), rest, value)
    if step.isdigit():
        items = holder if isinstance(holder, list) else []
        return [*items[: int(step)], inner, *items[int(step) + 1 :]]
    changed = {**holder, step: inner} if isinstance(holder, dict) else {step: inner}
    if inner is None:
        del changed[step]
    return changed


def decode(links: Iterable[Link], native: Any, generic: Json) -> Json:
    """Return a copy of `generic` with the linked values from `native` added."""
    for link in links:
        value = get(native, first_path(native, link.native))
        if value is not None:
            generic = put(generic, link.generic, link.codec.decode(value) if link.codec else value)
    return generic


def encode(links: Iterable[Link], generic: Json, native: Any) -> Any:
    """Return a copy of `native` with its linked values taken from `generic`."""
    for link in links:
        value = get(generic, link.generic)
        if value is not None and link.codec:
            value = link.codec.encode(value)
        native = put(native, first_path(native, link.native), value)
    return native
