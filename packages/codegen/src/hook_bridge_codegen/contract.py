"""Reads `contract/`."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class ContractError(Exception):
    """The contract contradicts itself."""


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ContractError(f"{path}: {error}") from None


def module_name(harness: str) -> str:
    return harness.replace("-", "_")


def ref_name(schema: Json) -> str:
    return str(schema["$ref"].rpartition("/")[2])


@dataclass(frozen=True)
class Contract:
    folder: Path

    @cached_property
    def version(self) -> str:
        return (self.folder / "VERSION").read_text(encoding="utf-8").strip()

    @cached_property
    def definitions(self) -> dict[str, Json]:
        """The tools, contexts and verdicts as one `$defs`, each with all of its own fields."""
        return self.bundle("tool", "context", "verdict")

    def bundle(self, *schemas: str) -> dict[str, Json]:
        found: dict[str, Json] = {}
        for name in schemas:
            text = json.dumps(read_json(self.folder / f"{name}.schema.json")["$defs"])
            found |= json.loads(re.sub(r'"\w+\.schema\.json#', '"#', text))
        flat = {name: _flatten(each, found) for name, each in found.items()}
        parts = {ref_name(part) for each in found.values() for part in each.get("allOf", ())}
        used = set(re.findall(r'"#/\$defs/(\w+)"', json.dumps(flat)))
        return {name: each for name, each in flat.items() if name in used or name not in parts}

    def members(self, union: str, tag: str) -> dict[str, str]:
        """The names of a union's branches, by the value of their `tag` field."""
        names = [ref_name(branch) for branch in self.definitions[union]["oneOf"]]
        return {self.definitions[name]["properties"][tag]["const"]: name for name in names}

    @cached_property
    def contexts(self) -> dict[str, str]:
        return self.members("Context", "event")

    @cached_property
    def tools(self) -> dict[str, str]:
        return self.members("Tool", "kind")

    @cached_property
    def verdicts(self) -> dict[str, str]:
        return self.members("Verdict", "outcome")

    def event(self, event: str) -> Json:
        """An event's `x-event`, with the event's outcomes and whether it is about a tool."""
        schema = self.definitions[self.contexts[event]]
        outcomes = tuple(self.members(schema["x-event"]["verdict"], "outcome"))
        return {**schema["x-event"], "outcomes": outcomes, "tool": "tool" in schema["properties"]}

    def verdict(self, outcome: str) -> Json:
        """A verdict's `x-verdict`, with the name of the field that holds its text, if any."""
        schema = self.definitions[self.verdicts[outcome]]
        required = [name for name in schema["required"] if name != "outcome"]
        is_text = len(required) == 1 and schema["properties"][required[0]].get("type") == "string"
        return {"dropped_by": [], **schema["x-verdict"], "text": required[0] if is_text else None}

    def fallbacks(self, outcome: str) -> list[str]:
        """The verdicts that `outcome` degrades to, in turn. The last is `defer`, or a repeat."""
        chain = [outcome]
        while chain[-1] != "defer" and chain[-1] not in chain[:-1]:
            chain.append(self.verdict(chain[-1])["degrades_to"])
        return chain[1:]

    def examples(self, name: str) -> list[Json]:
        return list(self.definitions[name]["examples"])

    def has_field(self, name: str, path: str) -> bool:
        return self._has(self.definitions[name], path.split("."))

    def _has(self, schema: Json | None, steps: list[str]) -> bool:
        if schema is None or not steps:
            return schema is not None
        if "$ref" in schema:
            return self._has(self.definitions[ref_name(schema)], steps)
        if "oneOf" in schema:
            return any(self._has(branch, steps) for branch in schema["oneOf"])
        inner = (
            schema.get("items")
            if steps[0].isdigit()
            else schema.get("properties", {}).get(steps[0])
        )
        return self._has(inner, steps[1:])

    @cached_property
    def mappings(self) -> dict[str, Json]:
        """The mappings by harness id. An event with `like` has the other event's keys added."""
        mappings = self.of_harnesses("mapping")
        for events in (mapping["events"] for mapping in mappings.values()):
            for name, own in events.items():
                if base := events.get(own.get("like")):
                    fields = base.get("fields", {}) | own.get("fields", {})
                    events[name] = base | own | {"fields": fields, "installed": False}
        return mappings

    def of_harnesses(self, name: str) -> dict[str, Json]:
        """Read the file `<name>.json` from each harness's folder, by harness id."""
        # Where the harness is not known, the first is taken. Most others follow Claude Code.
        found = self.folder.glob(f"harnesses/*/{name}.json")
        paths = sorted(found, key=lambda path: (path.parent.name != "claude-code", path))
        files = {path.parent.name: read_json(path) for path in paths}
        return {harness: _of_fork(own, files) for harness, own in files.items()}


def _of_fork(own: Json, files: dict[str, Json]) -> Json:
    """A file with `fork_of` holds only what differs from that harness's file."""
    if "fork_of" not in own:
        return own
    if (base := files.get(own["fork_of"])) is None or "fork_of" in base:
        raise ContractError(f"`fork_of` has {own['fork_of']}, which is no harness, or is a fork")
    merged = _patched(base, own)
    if "tools" in own:
        tools = base["tools"] + own["tools"]
        merged["tools"] = sorted(tools, key=lambda tool: any("{" in each for each in tool["names"]))
    return merged


def _patched(base: Json, patch: Json) -> Json:
    """JSON Merge Patch: objects are merged, null removes a key, and any other value replaces."""
    merged = dict(base)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _patched(base[key], value)
        else:
            merged[key] = value
    return merged


def _flatten(schema: Json, definitions: dict[str, Json]) -> Json:
    if "allOf" not in schema:
        return schema
    parts = [definitions[ref_name(part)] for part in schema["allOf"]]
    flat: Json = {"type": "object"} | {
        key: value for key, value in schema.items() if key != "allOf"
    }
    for part in parts:
        flat["properties"] = flat["properties"] | part["properties"]
        flat["required"] = flat.get("required", []) + part.get("required", [])
    return flat
