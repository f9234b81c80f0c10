"""Fills in a mapping's reply templates, and reads replies by matching them to the templates."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from hook_bridge_runner.harnesses.links import Json


def fill(template: Any, values: Json) -> Any:
    """Return `template` with each `$name` replaced by `values[name]`."""
    if isinstance(template, dict):
        return {key: fill(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item, values) for item in template]
    return values[template[1:]] if _is_placeholder(template) else template


def merge(first: Json, second: Json) -> Json:
    merged = dict(first)
    for key, item in second.items():
        both_objects = isinstance(item, dict) and isinstance(merged.get(key), dict)
        merged[key] = merge(merged[key], item) if both_objects else item
    return merged


def match(template: Any, reply: Any) -> Json | None:
    """The values that `reply` has for the placeholders, or None if it does not fit.

    A reply may leave out a reason: harnesses honour a deny that has none. Of all other texts, only
    an output may be blank.
    """
    if _is_placeholder(template):
        is_blank = isinstance(reply, str) and not reply.strip() and template != "$output"
        if reply is None or is_blank:
            return {} if template == "$reason" else None
        return {template[1:]: reply}
    if isinstance(template, list) and len(template) == 1:  # each item that fits counts
        items = (match(template[0], each) for each in reply) if isinstance(reply, list) else ()
        fitting = [each for each in items if each is not None]
        return reduce(join, fitting) if fitting else None
    if not isinstance(template, dict):
        return {} if template == reply else None
    if not isinstance(reply, dict):
        return None
    values: Json = {}
    for key, item in template.items():
        if (found := match(item, reply.get(key))) is None:
            return None
        values = join(values, found)
    return values


def join(first: Json, second: Json) -> Json:
    """Merge two sets of values. If both have a text for one name, keep both texts."""
    joined = second | first
    for name, text in second.items():
        if isinstance(text, str) and isinstance(joined[name], str) and text not in joined[name]:
            joined[name] += f"\n{text}"
    return joined


def unread(reply: Json, templates: list[Json], path: str = "") -> Iterator[str]:
    """Yield the dotted path of each non-empty part of `reply` that no template covers."""
    for key, item in reply.items():
        inner = [each[key] for each in templates if key in each]
        if not all(isinstance(each, dict) for each in inner) or item in (None, "", [], {}):
            continue
        if isinstance(item, dict) and (inner or not path):
            yield from unread(item, inner, f"{path}{key}.")
        else:
            yield path + key


def _is_placeholder(value: object) -> bool:
    return isinstance(value, str) and value.startswith("$")
