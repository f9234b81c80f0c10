"""One family of native tools, and how its calls map to a tool of the Contract."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Json, Link


@dataclass(frozen=True)
class ToolMapping:
    """`contract/mapping.schema.json` describes the fields."""

    names: tuple[str, ...]
    kind: str
    fields: tuple[Link, ...] = ()
    constants: Json = field(default_factory=dict)
    answers_to: tuple[str, ...] = ()
    dialects: dict[str, str] = field(default_factory=dict)
    each: str = ""
    needs: str = ""
    names_only: Json = field(default_factory=dict)

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [
            re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(name)), re.DOTALL)
            for name in self.names
            if "{" in name
        ]

    def decode(self, name: str, tool_input: Any) -> Json | None:
        """The generic tool, or None if the call is not of this family."""
        tool: Json = {"kind": self.kind, "name": name}
        if name not in self.names:
            matches = (pattern.fullmatch(name) for pattern in self._patterns)
            if (found := next(filter(None, matches), None)) is None:
                return None
            tool |= found.groupdict()
        if self.needs and links.get(tool_input, self.needs) is None:
            return None
        if self._shows_only_names(tool_input):
            tool["names_only"] = True
        return links.decode(self.fields, tool_input, links.put_all(tool, self.constants))

    def _shows_only_names(self, tool_input: Any) -> bool:
        option = self.names_only
        return bool(option) and links.get(tool_input, option["path"]) in option["values"]

    def name_for(self, tool: Json, dialect: str = "") -> str:
        """The native name for `tool`: its `name` if the harness has that, or else the usual one."""
        if self.dialects:
            return self.dialects[dialect].format(**tool)
        names = [each.format(**tool) for each in self.names]
        return str(tool["name"]) if tool.get("name") in names else names[0]

    def encode(self, tool: Json, tool_input: Any = None) -> Any:
        """Make the native input for `tool`. Fields of `tool_input` that have no link are kept."""
        encoded = links.encode(self.fields, tool, tool_input)
        wanted = tool.get("names_only", False if tool_input is None else None)
        if (option := self.names_only) and wanted not in (None, self._shows_only_names(encoded)):
            value = option["values"][0] if wanted else option["otherwise"]
            encoded = links.put(encoded, option["path"], value)
        return {} if encoded is None else encoded


def decode_other(name: str, tool_input: Any) -> Json:
    if not isinstance(tool_input, dict):
        tool_input = {} if tool_input is None else {"input": tool_input}
    return {"kind": "other", "name": name, "arguments": tool_input}


def says_the_same(first: Json, second: Json) -> bool:
    """Whether two generic tools are the same call, whatever each is named."""
    chosen = dict.fromkeys(("name", "dialect", "other_dialects"))  # by the harness, not the call
    if second.get("names_only") is None:  # a rewrite that does not say keeps the call's own
        chosen["names_only"] = None
    return bool(_comparable(first | chosen) == _comparable(second | chosen))


def _comparable(value: Any) -> Any:
    """Drop the empty fields of `value`, and a text's last line end, which a patch always adds."""
    if isinstance(value, str):
        return value.removesuffix("\n")
    if isinstance(value, dict):
        items = ((key, _comparable(item)) for key, item in value.items())
        return {key: item for key, item in items if item}
    return [_comparable(item) for item in value] if isinstance(value, list) else value
