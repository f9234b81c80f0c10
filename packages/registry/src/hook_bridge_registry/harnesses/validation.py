"""Reads the entries in a harness's settings, and finds what would make the harness drop them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.remarks import Remark, plain
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.links import Json

KeyPath = Sequence[str | int]

_TYPES = {
    str: ("string",),
    bool: ("boolean",),
    int: ("integer", "number"),
    float: ("number",),
    list: ("array",),
    dict: ("object",),
    type(None): ("null",),
}


def _types_of(value: Any) -> set[str]:
    names = set(_TYPES.get(type(value), ()))
    if "number" in names and value > 0:
        names.add("positive number")
    if "integer" in names and value >= 0:
        names.add("unsigned integer")
    return names


def _mistyped(fields: Json, types: dict[str, str]) -> str | None:
    for key, wanted in types.items():
        if key in fields and not _types_of(fields[key]) & set(wanted.split("|")):
            return f"`{key}` must be of type {wanted.removesuffix('|null')}"
    return None


def is_flat(config: Config, event: str) -> bool:
    """Whether the handlers of a native event stand in no group."""
    return config.shape == "flat" or event in config.flat_events


def handler_fault(config: Config, handler: Any) -> str | None:
    """The reason why the harness would not take this handler, or None."""
    if not isinstance(handler, dict):
        return "a handler must be an object"
    kind = handler.get(
        "type", "command" if config.shape == "flat" or config.type_optional else None
    )
    if not isinstance(kind, str) or kind not in config.handler_types:
        return f"`type` is {kind!r}" if kind else "`type` is missing"
    for key in config.handler_types[kind]:
        if key not in handler:
            return f"`{key}` is missing"
    for key, values in config.field_values.items():
        if handler.get(key, values[0]) not in values:
            return f"`{key}` must be one of {', '.join(values)}"
    if not config.other_fields and (others := handler.keys() - {"type", *config.field_types}):
        return f"`{min(others)}` is not a known key"
    if (cause := _mistyped(handler, config.field_types)) or not config.longest_timeout:
        return cause
    is_in_range = 1 <= handler.get("timeout", 1) <= config.longest_timeout
    return None if is_in_range else f"`timeout` must be from 1 to {config.longest_timeout}"


class HooksReader:
    """Reads settings as one harness does. `where` names a place in the settings, for messages."""

    def __init__(self, adapter: Adapter, config: Config, where: Callable[[KeyPath], str]) -> None:
        self.warnings: list[Remark] = []
        self._adapter = adapter
        self._config = config
        self._where = where
        self._matcher_type = config.field_types.get("matcher", "string|null")

    def refuse(self, place: KeyPath, cause: str) -> RegistryError:
        title = self._adapter.title
        return RegistryError(f"{self._where(place)}: {cause}, so {title} would not run its hooks.")

    def check_settings(self, settings: Json) -> None:
        allowed = self._config.top_level_keys
        for key in settings:
            if allowed and key not in allowed:
                raise self.refuse([key], f"only {' and '.join(allowed)} may stand here")
            if cause := _mistyped({key: settings[key]}, self._config.setting_types):
                raise self.refuse([key], cause)
        if missing := [key for key in self._config.required_keys if key not in settings]:
            raise self.refuse([], f"`{missing[0]}` is missing")

    def entries(
        self, hooks: Any, at: KeyPath = ("hooks",)
    ) -> Iterator[tuple[NativeEntry, tuple[int, int]]]:
        """`hooks` holds the events, and stands at `at` in the settings."""
        if not isinstance(hooks, dict):
            raise self.refuse(at, f"`{at[-1]}` must be an object")
        for event, groups in hooks.items():
            # A list of words is a setting, as Qwen Code's `disabled` is, or a comment.
            is_words = isinstance(groups, list) and all(isinstance(each, str) for each in groups)
            if is_words and not self._knows(event):
                continue
            if isinstance(groups, list):
                for position, group in enumerate(groups):
                    yield from self._group(at, event, position, group)
            elif self._knows(event):
                raise self.refuse([*at, event], "an event must hold a list")

    def _group(
        self, at: KeyPath, event: str, position: int, group: Any
    ) -> Iterator[tuple[NativeEntry, tuple[int, int]]]:
        place: KeyPath = [*at, event, position]
        if not isinstance(group, dict):
            self._bad(event, place, "a group must be an object")
        elif "hooks" not in group and is_flat(self._config, event):
            if cause := handler_fault(self._config, group):
                self._bad(event, place, cause)
            else:
                handler = {key: value for key, value in group.items() if key != "matcher"}
                yield NativeEntry(event, group.get("matcher"), handler), (position, 0)
        elif not self._config.reads_groups:
            raise self.refuse(place, "a group stands where a handler belongs")
        elif "hooks" not in group and "command" in group:
            if self._knows(event):
                raise self.refuse(place, "a handler stands where a group with `hooks` belongs")
        elif cause := _mistyped(group, {"hooks": "array", "matcher": self._matcher_type}):
            self._bad(event, place, cause)
        else:
            rest = {key: value for key, value in group.items() if key not in ("hooks", "matcher")}
            for index, handler in enumerate(group.get("hooks", ())):
                if cause := handler_fault(self._config, handler):
                    self._bad(event, [*place, "hooks", index], cause)
                else:
                    yield NativeEntry(event, group.get("matcher"), handler, rest), (position, index)

    def _knows(self, event: str) -> bool:
        return event in self._adapter.events or event in self._adapter.other_events

    def _bad(self, event: str, place: KeyPath, cause: str) -> None:
        strict = self._config.strict_events
        if self._knows(event) and (strict is None or event in strict):
            raise self.refuse(place, cause)
        text = f"{self._where(place)}: {cause}, so {self._adapter.title} skips it."
        self.warnings.append(plain(text, "entry-skipped"))
