"""The golden fixtures: the Contract's examples, as each harness would send and answer them."""

from collections.abc import Iterator
from contextlib import suppress

from hook_bridge_codegen.contract import Contract, Json
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.adapter import Adapter, Inexpressible, NativeEvent


def cases(contract: Contract, adapter: Adapter, event: NativeEvent) -> list[Json]:
    """For each example: the payload, the Context read from it, and the reply to each verdict."""
    found = []
    for example in _examples(contract, event):
        with suppress(Inexpressible):
            payload = adapter.encode(event, example)
            context = adapter.decode(event, payload)
            replies = [
                {"verdicts": verdicts, "reply": adapter.encode_reply(event, payload, verdicts)}
                for verdicts in _verdicts(contract, event, payload, context)
            ]
            found.append({"payload": payload, "context": context, "replies": replies})
    return found


def _examples(contract: Contract, event: NativeEvent) -> Iterator[Json]:
    for example in contract.examples(contract.contexts[event.event]):
        examples = [example]
        if event.event == "tool.before":  # the other tool events read their tool the same way
            tools = (tool for name in contract.tools.values() for tool in contract.examples(name))
            examples += [example | {"tool": tool} for tool in tools]
        for each in examples:
            if event.constants.get("tool.kind") in (None, links.get(each, "tool.kind")):
                yield links.put_all(each, event.constants)


def _verdicts(
    contract: Contract, event: NativeEvent, payload: Json, context: Json
) -> Iterator[list[Json]]:
    yield []
    for outcome in event.replies:
        for verdict in contract.examples(contract.verdicts[outcome]):
            if outcome == "replace_output" and not event.can_replace(payload, verdict["text"]):
                continue
            if "tool" not in verdict:
                yield [verdict]
            elif verdict["tool"]["kind"] == context["tool"]["kind"]:
                yield [verdict | {"tool": verdict["tool"] | {"name": context["tool"]["name"]}}]
            else:
                yield [verdict | {"tool": context["tool"]}]
