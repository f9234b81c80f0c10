"""The TypeScript SDK's generated modules: the schemas that it validates by, and its types."""

import json

from hook_bridge_codegen import node_tools
from hook_bridge_codegen.contract import Contract, ContractError, Json, ref_name

# `validate.ts` enforces the first set of keywords, and those that hold other schemas. It can
# safely ignore the second set.
_ENFORCED = {"type", "required", "const", "enum", "pattern", "default", "readOnly", "x-unknown"}
_REMARKS = {"description", "examples", "x-event", "x-verdict"}
_TYPES = {"object", "array", "string", "integer", "boolean", "null"}


def tables(contract: Contract) -> str:
    """The source of `contract.ts`, which is plain data and so is generated without Node."""
    events = {
        name: {key: contract.event(name)[key] for key in ("gate", "registry_key", "outcomes")}
        | {"context": context}
        for name, context in contract.contexts.items()
    }
    reached = _reached(contract, *contract.contexts.values(), *contract.verdicts.values())
    definitions = {name: _rules(contract, name, contract.definitions[name]) for name in reached}
    return f"""
import type {{ Schema }} from "../validate.js";

export const CONTRACT_VERSION = {json.dumps(contract.version)};

export const EVENTS = {_rows(events)} as const;

export const TOOLS = {_rows(contract.tools)};

export const VERDICTS = {_rows(contract.verdicts)};

export const FLAGS = {_rows({outcome: f"is{name}" for outcome, name in contract.verdicts.items()})};

export const DEFINITIONS: Record<string, Schema> = {_rows(definitions)};
"""


def _rows(table: Json) -> str:
    rows = "".join(f"  {json.dumps(key)}: {json.dumps(each)},\n" for key, each in table.items())
    return f"{{\n{rows}}}"


def _reached(contract: Contract, *roots: str) -> list[str]:
    """The names in `roots`, and those of all definitions that they refer to."""
    found = list(roots)
    for name in found:
        text = json.dumps(contract.definitions[name])
        found += [n for n in contract.definitions if f'"#/$defs/{n}"' in text and n not in found]
    return found


def _rules(contract: Contract, place: str, schema: Json) -> Json:
    """Convert a schema for `validate.ts`. Refuse any keyword that it would not enforce."""
    rules: Json = {}
    for key, value in schema.items():
        if key == "$ref":
            rules[key] = ref_name(schema)
        elif key == "items":
            rules[key] = _rules(contract, place, value)
        elif key == "properties":
            rules[key] = {n: _rules(contract, f"{place}.{n}", each) for n, each in value.items()}
        elif key == "oneOf":
            fields = contract.definitions[ref_name(value[0])]["properties"]
            tag = next(name for name, each in fields.items() if "const" in each)
            rules["union"] = {"tag": tag, "branches": contract.members(place, tag)}
        elif key in _ENFORCED and _is_enforced(key, value):
            rules[key] = value
        elif key not in _REMARKS and (key, value) != ("additionalProperties", True):
            raise ContractError(f"{place}: the TypeScript SDK cannot check `{key}`: {value}")
    if "enum" in schema and schema.get("x-unknown") not in schema["enum"]:
        raise ContractError(f"{place}: say in `x-unknown` which value an unknown one is read as")
    return rules


def _is_enforced(key: str, value: str | list[str]) -> bool:
    if key == "type":
        return _TYPES.issuperset([value] if isinstance(value, str) else value)
    return key != "pattern" or value == r"\S"


def types(contract: Contract) -> str:
    """The source of `types.ts`: each type as a hook receives it, and each tool as an input too."""
    definitions = {name: _received(each) for name, each in contract.definitions.items()}
    definitions["Command"]["properties"]["env"]["tsType"] = "Readonly<Record<string, string>>"
    for name in contract.verdicts.values():
        _add_flags(contract, name, definitions[name])
    written = [n for n in _reached(contract, "Tool") if not contract.definitions[n].get("readOnly")]
    definitions |= {f"{name}Input": _written(contract.definitions[name]) for name in written}
    for name, prose, of in (
        ("ContextOf", "Each event's Context.", contract.contexts),
        ("VerdictOf", "What a hook may answer on each event.", _verdicts_of(contract)),
    ):
        fields = {event: {"tsType": each} for event, each in of.items()}
        definitions[name] = {"description": prose, "properties": fields, "required": list(fields)}
    # json2ts declares only the root type and the types that the root refers to.
    everything = [{"$ref": f"#/$defs/{name}"} for name in definitions]
    root = {"title": "Definition", "anyOf": everything, "$defs": definitions}
    options = ["--no-additionalProperties", "--no-enableConstEnums"]
    options += ["--bannerComment=", "--style.printWidth=100"]
    return "\n" + node_tools.run("json2ts", *options, text=json.dumps(root))


def _verdicts_of(contract: Contract) -> dict[str, str]:
    return {event: contract.event(event)["verdict"] for event in contract.contexts}


def _received(schema: Json) -> Json:
    """The type that a hook receives, in which derived fields and those with defaults are set."""
    fields = schema.get("properties", {})
    present = [name for name, each in fields.items() if "default" in each or each.get("readOnly")]
    return _shape(schema, fields, [*schema.get("required", ()), *present], "")


def _written(schema: Json) -> Json:
    fields = {n: each for n, each in schema.get("properties", {}).items() if "readOnly" not in each}
    return _shape(schema, fields, schema.get("required", []), "Input")


def _shape(schema: Json, fields: Json, required: list[str], suffix: str) -> Json:
    shape: Json = {key: schema[key] for key in ("description", "type", "enum") if key in schema}
    if "oneOf" in schema:
        shape["oneOf"] = [{"$ref": each["$ref"] + suffix} for each in schema["oneOf"]]
    if fields:
        properties = {name: _field(each, suffix) for name, each in fields.items()}
        shape |= {"properties": properties, "required": required}
    return shape


def _field(schema: Json, suffix: str) -> Json:
    """Use `tsType` for a `$ref`, which json2ts would declare again if it had a description."""
    kept = "description", "const", "enum", "type"
    field: Json = {key: schema[key] for key in kept if key in schema}
    if "$ref" in schema:
        field["tsType"] = ref_name(schema) + suffix
    elif items := schema.get("items"):
        item = ref_name(items) + suffix if "$ref" in items else items["type"]
        field["tsType"] = f"readonly {item}[]"
    elif schema.get("type") == "object":
        field["tsType"] = "Record<string, unknown>"
    return field


def _add_flags(contract: Contract, name: str, shape: Json) -> None:
    """Add `isDeny` and the like, which narrow the type, and give every verdict a `reason`."""
    flags = {f"is{each}": {"const": each == name} for each in contract.verdicts.values()}
    shape["required"] += flags
    shape["properties"] |= flags
    shape["properties"].setdefault("reason", {"tsType": "undefined"})
