"""`protect` on each real harness. A dangerous command stands where it is never reached."""

import json
import os

import pytest

from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, ok, shell
from support import group, tree, write

pytestmark = [pytest.mark.live, pytest.mark.parametrize("harness", HARNESSES)]
VALUE = "tulip-Granite-7741"


def add_own_hook():
    os.chmod(
        write("log.sh", '#!/bin/sh\ncat >/dev/null; touch "$CLAUDE_PROJECT_DIR/logged"'), 0o755
    )
    hooks = {"PostToolUse": [group('"$CLAUDE_PROJECT_DIR"/log.sh')]}
    write(".claude/settings.json", json.dumps({"hooks": hooks}))


@pytest.mark.parametrize("start", ["empty", "with hooks", "user"])
def test_the_project_is_guarded(harness, start, project, home):
    agents = {harness, "claude-code"} if start == "with hooks" else {harness}
    if start == "with hooks":
        add_own_hook()
    command = ["protect", "--agents", ",".join(sorted(agents)), *["--user"] * (start == "user")]
    ok(*command)
    before = tree(project), tree(home / ".config")
    ok(*command)
    assert (tree(project), tree(home / ".config")) == before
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
        shell("touch harmless"),
    ]

    sent = drive(harness, Scenario(project, home, calls, env=BARE)).sent

    assert [(project / each).exists() for each in ("pushed", "read", "harmless")] == [0, 0, 1]
    assert "git.force-push" in sent
    assert VALUE not in sent
    assert "SEE-THE-VAULT" in sent, "the plain search should run, with its output masked"
    assert "SHOWN-TEXT" in sent
    assert (project / "logged").exists() == (start == "with hooks")
