"""What is special to Droid: two files that override each other, and a deny by exit code."""

import json

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, shell
from support import bridge, group, write, write_hook

pytestmark = pytest.mark.live
ALLOW = """echo '{"hookSpecificOutput": {"permissionDecision": "allow"}}'; touch allowed"""


def test_the_users_hooks_keep_running_and_their_allow_cancels_no_deny(project, home):
    write(".factory/settings.json", json.dumps({"hooks": {"Stop": [group("touch stopped")]}}))
    write(".factory/hooks.json", json.dumps({"PreToolUse": [group(ALLOW)]}))
    write_hook("guard.py", "return deny('GUARD-spoke') if 'no-' in ctx.tool.command else defer()")
    write_hook("stop.py", "open('ours', 'w').close(); return defer()", "StopContext")
    install({"PreToolUse": [bridge("guard.py")], "Stop": [bridge("stop.py")]}, "droid")
    calls = [shell(f"touch {name}") for name in ("no-cold", "harmless", "no-warm")]
    sent = drive("droid", Scenario(project, home, calls, env=BARE)).sent
    assert all((project / name).exists() for name in ("allowed", "stopped", "ours", "harmless"))
    assert not list(project.glob("no-*"))
    assert "GUARD-spoke" in sent
