"""Checks the verdicts' rules, and each harness's files against their schemas and the Contract."""

from collections.abc import Iterator

from jsonschema import Draft202012Validator

from hook_bridge_codegen.contract import Contract, ContractError, Json, read_json


def check(contract: Contract) -> None:
    """Raise ContractError for the first file that has a fault."""
    if faults := list(_rule_shape_faults(contract)) or list(_rule_faults(contract)):
        raise ContractError("verdict.schema.json: " + "; ".join(faults))
    for name in ("mapping", "config"):
        validator = Draft202012Validator(read_json(contract.folder / f"{name}.schema.json"))
        for harness, data in contract.of_harnesses(name).items():
            faults = [f"{each.json_path}: {each.message}" for each in validator.iter_errors(data)]
            if name == "mapping" and not faults:
                faults = list(_mapping_faults(contract, harness, contract.mappings[harness]))
            if faults:
                raise ContractError(f"harnesses/{harness}/{name}.json: " + "; ".join(faults))


def _rule_shape_faults(contract: Contract) -> Iterator[str]:
    validator = Draft202012Validator(read_json(contract.folder / "verdict-rule.schema.json"))
    for name in contract.verdicts.values():
        if (rule := contract.definitions[name].get("x-verdict")) is None:
            yield f"{name} has no `x-verdict`"
            continue
        yield from (f"{name}: {each.message}" for each in validator.iter_errors(rule))
    for event in contract.contexts:
        for outcome in sorted({*contract.event(event)["outcomes"]} - contract.verdicts.keys()):
            yield f"{event} takes {outcome}, which is not in the union `Verdict`"


def _rule_faults(contract: Contract) -> Iterator[str]:
    rules = {outcome: contract.verdict(outcome) for outcome in contract.verdicts}
    has_targets = all(rule["degrades_to"] in rules for rule in rules.values())
    for outcome, rule in rules.items():
        name, target = contract.verdicts[outcome], rule["degrades_to"]
        if sum(each["rank"] == rule["rank"] for each in rules.values()) > 1:
            yield f"{name}: another verdict has the rank {rule['rank']}"
        if (rule["merge"] == "none") != (outcome == "defer"):
            yield f"{name}: `merge` is `none` for defer, and for no other verdict"
        if rule["merge"] in ("lines", "paragraphs") and not rule["text"]:
            yield f"{name}: the verdict has no text to merge as {rule['merge']}"
        for other in rule["dropped_by"]:
            if other not in rules or rules[other]["rank"] >= rule["rank"]:
                yield f"{name}: `dropped_by` has {other}, which is not a stronger verdict"
        if target != "defer" and not rules.get(target, {}).get("text"):
            yield f"{name}: `degrades_to` is {target}, which is not defer or a verdict with a text"
        elif has_targets and contract.fallbacks(outcome)[-1:] not in ([], ["defer"]):
            yield f"{name}: `degrades_to` leads round in a circle"


def _mapping_faults(contract: Contract, harness: str, mapping: Json) -> Iterator[str]:
    if mapping["id"] != harness:
        yield f"its id is not its folder's name, {harness}"
    for tool in mapping["tools"]:
        if tool["kind"] not in contract.tools:
            yield f"the Contract has no tool kind {tool['kind']}"
        else:
            yield from _unknown_fields(contract, contract.tools[tool["kind"]], tool)
        for name in sorted(set(tool.get("dialects", {}).values()) - set(tool["names"])):
            yield f"`dialects` has {name}, which is not one of that tool's `names`"
    names = {name for tool in mapping["tools"] for name in tool["names"]}
    for key in sorted(
        mapping.get("output_replaceable", {}).keys() - {"*", *names, *contract.tools}
    ):
        yield f"`output_replaceable` has {key}, which is no tool kind and no tool's name"
    for cap in mapping.get("caps", ()):
        if cap["outcome"] not in contract.verdicts or {*cap.get("events", ())} - {
            *contract.contexts
        }:
            yield f"a cap on {cap['outcome']} names a verdict or an event that the Contract lacks"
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
