"""`doctor` reports the failures that the ledger holds, until a later run shows them mended."""

import json
import os
import time

import pytest

import hook_bridge_registry as registry
from support import BIN, call, cli, eventually, handlers, payload, write_hook
from watching import a_result, a_session, a_step, save

pytestmark = pytest.mark.usefixtures("warm")

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def guarded(project, monkeypatch):
    """A guard that passes `doctor`'s sample, fails on another call, and was written long ago."""
    monkeypatch.setenv("PATH", f"{BIN}:/usr/bin:/bin")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    registry.init(agents=["claude-code"])
    registry.add_hook(write_hook("guard.py", "assert 'push' not in str(ctx.tool); return defer()"))
    registry.install()
    os.utime("guard.py", (0, time.time() - 30 * DAY))


def reported():
    found = json.loads(cli("doctor", "--json").stdout)
    return [each for each in found if each["code"] == "hook-failed"]


def fire(command):
    """Send a shell call through our entry, and wait until the ledger has it."""
    entry = handlers(".claude/settings.json")[0]["command"]
    call(["/bin/sh", "-c", entry], payload(command=command, tool_use_id=command))
    assert eventually(lambda: command in cli("work", "list", "--json").stdout)


def ran(ago, *errors, hook="guard.py (check)", event="tool.before", **fields):
    """A step of some seconds ago, with one result for each error or None."""
    results = [a_result(hook=hook, event=event, error=each) for each in errors]
    return a_step(hooks=results, started=time.time() - ago, heartbeat=time.time() - ago, **fields)


def test_a_real_failure_is_reported_until_the_mended_hook_has_run():
    fire("git push origin")
    (finding,) = reported()
    assert (finding["level"], cli("doctor").returncode) == ("fault", 1)
    assert "`guard.py` failed 1 time on tool.before" in finding["message"]
    assert "under Claude Code" in finding["message"]
    assert "AssertionError" in finding["message"]
    write_hook("guard.py", "return defer()")
    assert [each["level"] for each in reported()] == ["warning"]
    fire("git push upstream")
    assert reported() == []


STOP = {"event": "stop", "kind": "event"}
HISTORIES = {
    "too old": (lambda: [ran(8 * DAY, "x")], []),
    "another project's": (lambda: [ran(9, "x", project="/elsewhere")], []),
    "of a removed hook": (lambda: [ran(9, "x", hook="guard.py.old (check)")], []),
    "passed since": (lambda: [ran(9, "x"), ran(8, "x"), ran(7, None)], []),
    "loaded since": (lambda: [ran(9, "x", hook="guard.py"), ran(8, None)], []),
    "passed before": (lambda: [ran(9, None), ran(8, "x")], ["fault"]),
    "only its neighbour passed": (lambda: [ran(9, "x", None)], ["fault"]),
    "passed on another tool": (lambda: [ran(9, "x"), ran(8, None, kind="file_read")], ["fault"]),
    "now and then": (lambda: [ran(9, "x"), ran(8, None), ran(7, "x"), ran(6, None)], ["warning"]),
    "on a stop": (lambda: [ran(9, "x", **STOP), a_session(started=1, turn_ended=2)], ["fault"]),
    "a session since": (lambda: [ran(9, "x", **STOP), a_session(turn_ended=time.time())], []),
}


@pytest.mark.parametrize(("records", "levels"), HISTORIES.values(), ids=HISTORIES)
def test_history(records, levels):
    save(*records())
    assert [each["level"] for each in reported()] == levels
