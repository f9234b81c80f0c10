"""Generates the SDK's models, its tables of events and verdicts, and `@hook`'s types."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from hook_bridge_codegen.contract import Contract, Json, ref_name

_TOOL_BASES = {
    "ShellTool": "ShellBase",
    "FileReadTool": "FileReadBase",
    "FileWriteTool": "FileWriteBase",
    "FileChange": "FileChangeBase",
    "SearchTool": "SearchBase",
    "WebFetchTool": "WebFetchBase",
    "McpTool": "ArgumentsBase",
    "OtherTool": "ArgumentsBase",
}
_SCALARS = {"string": "str", "integer": "int", "boolean": "bool", "null": "None"}
_RECORDS = {"Command": "CommandFields"}  # a hand-written subclass has the schema's name


def run_datamodel_codegen(definitions: dict[str, Json], *options: str) -> str:
    """Python source for `definitions`. The usual options are in `pyproject.toml`."""
    with tempfile.TemporaryDirectory() as folder:
        schema, output = Path(folder, "contract.json"), Path(folder, "models.py")
        schema.write_text(json.dumps({"$defs": definitions}), encoding="utf-8")
        command = [sys.executable, "-m", "datamodel_code_generator", *options]
        command += ["--input", str(schema), "--output", str(output), "--custom-file-header", " "]
        subprocess.run(command, check=True, cwd=Path(__file__).parent)
        return output.read_text(encoding="utf-8")


def models(contract: Contract) -> str:
    bases = dict.fromkeys(contract.contexts.values(), "ContextBase")
    bases |= dict.fromkeys(contract.tools.values(), "ToolBase") | _TOOL_BASES
    for name in contract.verdicts.values():
        has_reason = contract.has_field(name, "reason")
        bases[name] = "VerdictBase" if has_reason else "ReasonlessBase"
    stored = {name: each for name, each in contract.definitions.items() if not each.get("readOnly")}
    base_paths = {name: f"hook_bridge._bases.{base}" for name, base in bases.items()}
    return run_datamodel_codegen(
        {name: _stored_fields(each) for name, each in stored.items()},
        "--base-class=hook_bridge._bases.Model",
        f"--base-class-map={json.dumps(base_paths)}",
    )


def shell_records(contract: Contract) -> str:
    """The result types of shell analysis, which cannot import the models: the models import it."""
    derived = {name: each for name, each in contract.definitions.items() if each.get("readOnly")}
    # A definition refers only to those after it in the schema.
    records = "".join(_record(name, each) for name, each in reversed(derived.items()))
    return f"from collections.abc import Mapping\nfrom typing import Literal, NamedTuple\n{records}"


def _record(name: str, schema: Json) -> str:
    """Declare a derived value as a tuple, because hooks share it and it needs no validation."""
    if "enum" in schema:
        return f'\n{name} = Literal{schema["enum"]}\n"""{schema["description"]}"""\n'
    lines = [f'"""{schema["description"]}"""']
    for field, each in _stored_fields(schema)["properties"].items():
        lines.append(f"{field}: {_annotation(each)}")
        if "description" in each:
            lines.append(f'"""{each["description"]}"""')
    return f"\nclass {_RECORDS.get(name, name)}(NamedTuple):\n    " + "\n    ".join(lines) + "\n"


def _annotation(schema: Json) -> str:
    if "$ref" in schema:
        return ref_name(schema)
    if schema["type"] == "array":
        return f"tuple[{_annotation(schema['items'])}, ...]"
    if schema["type"] == "object":
        return "Mapping[str, str]"
    types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    return " | ".join(_SCALARS[each] for each in types)


def _stored_fields(schema: Json) -> Json:
    """Leave out the derived fields: the base classes compute them on first use."""
    schema = {key: value for key, value in schema.items() if key != "examples"}
    if "properties" in schema:
        fields = schema["properties"].items()
        schema["properties"] = {name: each for name, each in fields if not each.get("readOnly")}
    return schema


def events(contract: Contract) -> str:
    rows = []
    for name, context in contract.contexts.items():
        event = contract.event(name)
        facts = f"{event['gate']}, {event['registry_key']!r}, m.{context}, {event['outcomes']}"
        facts += f", {event['installed']!r}, {event['timeout']}"
        rows.append(f"{name!r}: Event({name!r}, {facts}),")
    tools = "".join(f"{kind!r}: m.{name}," for kind, name in contract.tools.items())
    verdicts = "".join(f"{outcome!r}: m.{name}," for outcome, name in contract.verdicts.items())
    return f"""
from hook_bridge._generated import models as m
from hook_bridge.events import Event

EVENTS: dict[str, Event] = {{{"".join(rows)}}}
TOOLS: dict[str, type[m.Tool]] = {{{tools}}}
VERDICTS: dict[str, type[m.Verdict]] = {{{verdicts}}}
"""


def verdict_rules(contract: Contract) -> str:
    """Each verdict's `x-verdict`, the strongest first."""
    rules = {outcome: contract.verdict(outcome) for outcome in contract.verdicts}
    rows = "".join(
        f"{outcome!r}: VerdictRule(decides={rule['decides']}, merge={rule['merge']!r}, "
        f"text_field={rule['text']!r}, dropped_by={tuple(rule['dropped_by'])}, "
        f"effect={rule['effect']!r}),"
        for outcome, rule in sorted(rules.items(), key=lambda each: each[1]["rank"])
    )
    flags = "".join(
        f"""
    @property
    def is_{outcome}(self) -> bool:
        return bool(self.__dict__["outcome"] == {outcome!r})
"""
        for outcome in rules
    )
    return f"""
from hook_bridge._verdict_rule import VerdictRule

VERDICT_RULES: dict[str, VerdictRule] = {{{rows}}}

class VerdictFlags:
    __slots__ = ()
{flags}"""


def decorator(contract: Contract) -> str:
    """Signatures for each event, so that a type checker refuses a wrong pairing."""
    pairs = {name: contract.event(event) for event, name in contract.contexts.items()}
    overloads = ""
    for context, event in pairs.items():
        one = f"m.{event['verdict']}"
        answers = [one, f"Sequence[{one}]", f"{one} | Sequence[{one}]"]
        for answer in answers if len(event["outcomes"]) > 1 else answers[:1]:
            overloads += f"""
    @overload
    def __call__(
        self, function: Callable[[m.{context}], {answer} | Awaitable[{answer}]], /
    ) -> Hook[m.{context}, {answer.replace("Sequence", "list")}]: ...
"""
    return f"""
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, overload

from hook_bridge._generated import models as m
from hook_bridge.hooks import Hook

class HookDecorator(Protocol):{overloads}
"""
