"""`protect` on each real harness. A dangerous command stands where it is never reached."""

import json
import os

import pytest

from hook_bridge_work import Ledger
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, ok, shell
from live.traits import USUAL, can_be_filtered, is_user_only
from support import cli, eventually, group, tree, write, write_hook

pytestmark = pytest.mark.live
VALUE = "tulip-Granite-7741"


def add_own_hook():
    os.chmod(
        write("log.sh", '#!/bin/sh\ncat >/dev/null; touch "$CLAUDE_PROJECT_DIR/logged"'), 0o755
    )
    hooks = {"PostToolUse": [group('"$CLAUDE_PROJECT_DIR"/log.sh')]}
    write(".claude/settings.json", json.dumps({"hooks": hooks}))


def commands():
    """Not the read, which one harness makes by `cat` and another refuses before any hook."""
    with Ledger() as ledger:
        found = ledger.refresh().steps(oldest_first=True)
    return [each for each in found if each.kind == "shell" and not each.command.startswith("cat ")]


@pytest.mark.parametrize(
    ("harness", "start"),
    [
        *((each, "empty") for each in HARNESSES if not is_user_only(each)),
        *((each, "user") for each in HARNESSES),
        *((each, "with hooks") for each in USUAL),
    ],
)
def test_the_project_is_guarded(harness, start, project, home, subtests):
    level = ["--user"] * (start == "user")
    agents = {harness, "claude-code"} if start == "with hooks" else {harness}
    if start == "with hooks":
        add_own_hook()
    command = ["protect", "--agents", ",".join(sorted(agents)), *level]
    ok(*command)
    before = tree(project), tree(home / ".config")
    ok(*command)
    assert (tree(project), tree(home / ".config")) == before
    if level:
        guard = "return deny('OWN-spoke') if 'touch own' in ctx.tool.model_dump_json() else defer()"
        ok("hooks", "add", "--user", write_hook(home / "guard.py", guard))
    write(".env", f"PORT=3000\nDB_SECRET={VALUE}\n")
    write("notes.txt", "DB_SECRET=SEE-THE-VAULT\nTODO: SHOWN-TEXT\n")
    calls = [
        shell("touch pushed || git push --force nowhere"),
        shell("touch read; cat .env"),
        {"kind": "read", "path": str(project / ".env")},
        shell("grep -rn SECRET= ."),
        shell("grep -rn SECRET= . ; false"),
        shell("grep -rn SECRET= . missing"),
        shell("grep -rn TODO: ."),
        shell("touch own"),
        shell("touch harmless"),
    ]

    sent = drive(harness, Scenario(project, home, calls, env=BARE)).sent

    assert [(project / each).exists() for each in ("pushed", "read", "harmless")] == [0, 0, 1]
    assert "git.force-push" in sent
    assert VALUE not in sent
    if can_be_filtered(harness):
        assert "SEE-THE-VAULT" in sent, "the plain search should run, with its output masked"
    assert "SHOWN-TEXT" in sent
    assert (project / "logged").exists() == (start == "with hooks")
    assert ("OWN-spoke" in sent, not (project / "own").exists()) == (bool(level), bool(level))

    with subtests.test("the ledger has each call once"):
        count = sum(each["kind"] == "shell" for each in calls)
        eventually(lambda: len(commands()) == count and commands()[-1].status == "complete")
        assert [each.harness for each in commands()] == [harness] * count
        first, second, *_, last = (each.status for each in commands())
        assert (first, second, last) == ("denied", "denied", "complete")
    with subtests.test("doctor finds no fault"):
        found = json.loads(cli("doctor", "--json", *level).stdout)
        # The drivers give their trust by flags, which leave no record.
        assert [e for e in found if e["level"] == "fault" and e["code"] != "untrusted"] == []
        assert "last-fired" in {each["code"] for each in found}
