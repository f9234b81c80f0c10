"""Both SDKs read the wire alike: on the golden cases, and on all that the contract generates."""

import json
import subprocess
from functools import reduce

import pytest

from hook_bridge import BoundaryError, wire
from hook_bridge_codegen.contract import Contract
from support import ROOT, read_json, write

CONTRACT = Contract(ROOT / "contract")
GOLDEN = read_json(ROOT / "tests/golden/wire.json")
SAMPLES = {event: CONTRACT.examples(name)[0] for event, name in CONTRACT.contexts.items()}
CASES = {
    f"context: {each['name']}": each | {"ask": [each["message"]]} for each in GOLDEN["contexts"]
}
CASES |= {
    f"verdict: {each['name']}": each | {"ask": [SAMPLES[each["event"]], each["message"]]}
    for each in GOLDEN["verdicts"]
}
READER = """
import { readFileSync } from "node:fs";
import { BoundaryError, wire } from "hook-bridge-sdk";

const read = ([context, verdict]) => {
  try {
    const ctx = wire.readContext(context);
    return verdict ? wire.checkVerdict(wire.readVerdict(verdict), ctx) : ctx;
  } catch (error) {
    if (error instanceof BoundaryError) return error.message;
    throw error;
  }
};
// Derived fields that were not sent are getters, which JSON leaves out.
const withDerived = (ctx) => {
  if (!ctx.event || !ctx.tool) return ctx;
  const fields = Object.getOwnPropertyNames(ctx.tool).map((name) => [name, ctx.tool[name]]);
  return { ...ctx, tool: Object.fromEntries(fields) };
};
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(read).map(withDerived)));
"""


def in_python(context, verdict=None):
    """What was read, or the text of the refusal."""
    try:
        ctx = wire.decode_context(context)
        if verdict:
            return wire.check_verdict(wire.decode_verdict(verdict), ctx).model_dump(
                exclude_none=True
            )
    except BoundaryError as error:
        return str(error)
    sent = wire.encode_context(ctx)
    return wire.dump(ctx) | ({"tool": sent["tool"]} if "tool" in sent else {})


@pytest.fixture(scope="module")
def in_typescript(npm_installed):
    reader = write(npm_installed / "reader.mjs", READER)
    return lambda asks: json.loads(
        subprocess.check_output(["node", reader], input=json.dumps(asks).encode())
    )


@pytest.fixture(scope="module")
def typescript_answers(in_typescript):
    return dict(zip(CASES, in_typescript([each["ask"] for each in CASES.values()]), strict=True))


def step(holder, key):
    return holder[int(key)] if isinstance(holder, list) else holder.get(key)


def check(case, found):
    if "refused" in case:
        assert isinstance(found, str)
        assert case["refused"] in found
        return
    for path, wanted in case["holds"].items():
        assert reduce(step, path.split("."), found) == wanted, path


@pytest.mark.parametrize("name", CASES)
def test_python(name):
    check(CASES[name], in_python(*CASES[name]["ask"]))


@pytest.mark.parametrize("name", CASES)
def test_typescript(name, typescript_answers):
    check(CASES[name], typescript_answers[name])
    if "holds" in CASES[name]:
        assert typescript_answers[name] == in_python(*CASES[name]["ask"])


def test_every_golden_context_of_every_harness_reads_alike_bare_and_as_sent(in_typescript):
    files = sorted(ROOT.glob("tests/golden/*/*.json"))
    found = {json.dumps(case["context"]) for path in files for case in read_json(path)["cases"]}
    bare = [json.loads(each) for each in sorted(found)]
    assert {each["event"] for each in bare} == set(SAMPLES)
    asks = [[each] for each in bare] + [[wire.encode_context(wire.decode_context(c))] for c in bare]
    assert in_typescript(asks) == [in_python(*each) for each in asks]


def test_each_event_takes_just_its_own_verdicts(in_typescript):
    pairs = [(event, outcome) for event in SAMPLES for outcome in CONTRACT.verdicts]
    asks = [[SAMPLES[e], CONTRACT.examples(CONTRACT.verdicts[o])[0]] for e, o in pairs]
    for (event, outcome), ask, found in zip(pairs, asks, in_typescript(asks), strict=True):
        if outcome in CONTRACT.event(event)["outcomes"]:
            assert found == in_python(*ask)
        else:
            assert f"is no answer to {event}" in found
            assert f"is no answer to {event}" in in_python(*ask)
