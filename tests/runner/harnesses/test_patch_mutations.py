"""A damaged patch never hides a file whose header is whole, in any harness's dialect."""

import json

import pytest

from hook_bridge import BoundaryError, absolute_path
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from mutation import mutants
from runner.harnesses.recorded.expect import stated
from support import HARNESSES, recording

RECORDED = stated("patch")
SAMPLES = [
    json.loads(path.read_bytes())["tool_input"]["command"]
    for path in sorted(HARNESSES.glob("codex/recordings/PreToolUse.apply_patch-*"))
]
NOISE = [*"\n\r\t +-@*:/\\~\0\x1c\x85\xa0\u2028\ufeff\ud800", "\r\n", "\n@@\n", "\n*** End Patch\n", "\n*** End of File\n", "\n*** Move to:", "\n*** Add File:", "../" * 50]  # fmt: skip
HEADERS = [
    "*** Add File: /p/.env",
    "*** Update File: /p/.env",
    "*** Delete File: /p/.env",
    "*** Update File: a\n*** Move to: /p/.env",
]


@pytest.mark.parametrize("harness", RECORDED)
def test_the_file_is_named_or_the_call_is_refused(harness):
    event, name, place = RECORDED[harness]
    adapter, judged = ADAPTERS[harness], []
    before, after = (mutants(SAMPLES, NOISE, 1500, seed) for seed in (1, 2))
    for number, (head, tail) in enumerate(zip(before, after, strict=True)):
        text = f"{head}\n{HEADERS[number % len(HEADERS)]}\n{tail}"
        holder = native = recording(harness, name)
        *outer, key = place.split(".")
        for step in outer:
            holder = holder[step]
        holder[key] = text
        try:
            ctx = Firing.read(adapter, adapter.events[event], native, "/p").ctx
        except BoundaryError:  # which the runner answers with a deny
            judged.append(False)
        else:
            judged.append(True)
            assert absolute_path("/p/.env", ctx.cwd) in ctx.tool.paths, ascii(text)
    assert sum(judged) > 0.9 * len(judged)
