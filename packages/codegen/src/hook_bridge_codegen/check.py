"""Holds each harness's files against their own schemas and against the Contract."""

from collections.abc import Iterator

from jsonschema import Draft202012Validator

from hook_bridge_codegen.contract import Contract, ContractError, Json, read_json


def check(contract: Contract) -> None:
    for name in ("mapping", "config"):
        validator = Draft202012Validator(read_json(contract.folder / f"{name}.schema.json"))
        for harness, data in contract.of_harnesses(name).items():
            faults = [f"{each.json_path}: {each.message}" for each in validator.iter_errors(data)]
            if name == "mapping" and not faults:
                faults = list(_faults(contract, harness, contract.mappings[harness]))
            if faults:
                raise ContractError(f"harnesses/{harness}/{name}.json: " + "; ".join(faults))


def _faults(contract: Contract, harness: str, mapping: Json) -> Iterator[str]:
    if mapping["id"] != harness:
        yield f"its id is not its folder's name, {harness}"
    for tool in mapping["tools"]:
        if tool["kind"] not in contract.tools:
            yield f"the Contract has no tool kind {tool['kind']}"
        else:
            yield from _unknown_fields(contract, contract.tools[tool["kind"]], tool)
        for name in sorted(set(tool.get("dialects", {}).values()) - set(tool["names"])):
            yield f"`dialects` has {name}, which is not one of that tool's `names`"
    for name, event in mapping["events"].items():
        if event.get("event") not in contract.contexts:
            yield f"{name}: the Contract has no event {event.get('event') or event['like']}"
            continue
        for holder in (mapping, event):
            yield from _unknown_fields(contract, contract.contexts[event["event"]], holder)
        facts = contract.event(event["event"])
        stated = sorted([*event.get("replies", ()), *event.get("lacks", ()), "defer"])
        if stated != sorted(facts["outcomes"]):
            wanted = ", ".join(each for each in facts["outcomes"] if each != "defer")
            yield f"{name}: `replies` and `lacks` must name these, once each: {wanted}"


def _unknown_fields(contract: Contract, name: str, holder: Json) -> Iterator[str]:
    for path in (*holder.get("fields", ()), *holder.get("constants", ())):
        if not contract.has_field(name, path):
            yield f"{name} has no field {path}"
