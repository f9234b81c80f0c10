"""Each golden payload, with each golden verdict, through the whole runner: cold, and by each client."""

import json
import os
import shutil

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.system import folders
from support import ROOT, RUNNER, call, runner, write

HOOK = """
    import json, os
    from hook_bridge import Context, hook, wire

    def answering(verdict):
        def answer(ctx: Context):
            return wire.decode_verdict(verdict)
        return hook(answer)

    for number, verdict in enumerate(json.loads(os.environ["VERDICTS"]) or [{"outcome": "defer"}]):
        globals()[f"hook_{number}"] = answering(verdict)
"""


def forget_continuations():
    """Some harnesses go on only once."""
    shutil.rmtree(folders.state("keep-going"), ignore_errors=True)


@pytest.mark.parametrize(
    "every_way", ["shell client" if hasattr(os, "fork") else "cold"], indirect=True
)
@pytest.mark.parametrize("harness", ADAPTERS)
def test_the_runner_gives_the_golden_reply(project, every_way, monkeypatch, harness):
    argv = ["--harness", harness, "--keep-going-limit=99", write("hook.py", HOOK)]
    checked = 0
    for path in (ROOT / "tests/golden" / harness).glob("*.json"):
        event = ADAPTERS[harness].events[path.stem]
        for case in json.loads(path.read_bytes())["cases"]:
            for each in () if event.skip and event.skip(case["payload"]) else case["replies"]:
                monkeypatch.setenv("VERDICTS", json.dumps(each["verdicts"]))
                arguments = [f"--event={path.stem}", *argv]
                # The cold path runs in this process: a thousand cold starts would take minutes.
                data = json.dumps(case["payload"]).encode()
                forget_continuations()
                reply = json.loads(judge_or_refuse(arguments, data).stdout or "{}")
                # A dispatch drops a rewrite that changes nothing, and spells out a call's folder.
                if all(verdict["outcome"] != "modify" for verdict in each["verdicts"]):
                    # The notice of a hidden reason is no verdict, and has tests of its own.
                    is_hidden = event.reason_shown == 0 and "'deny'" in str(each["verdicts"])
                    added = ADAPTERS[harness].notice if is_hidden else ()
                    rest = {key: value for key, value in reply.items() if key not in added}
                    assert rest == (each["reply"] or {}), (path.stem, each["verdicts"])
                if hasattr(os, "fork"):
                    for client in [runner(), *[[RUNNER]] * (checked % 10 == 0)]:
                        forget_continuations()
                        assert call([*client, *arguments], data).reply == reply
                checked += 1
    assert checked > 15
