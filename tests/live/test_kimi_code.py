"""What is special to Kimi Code: the user's hooks alone, in a file with all its other settings."""

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, ok, shell
from support import bridge, cli, declare, write_hook

pytestmark = pytest.mark.live
MINE = '\ufeff# mine\r\nhooks = [\r\n  {event = "SessionStart", command = "touch mine"} # too\r\n]'


def test_it_runs_the_users_hooks_from_an_odd_file_and_never_the_projects(project, home):
    (config := home / ".kimi-code/config.toml").parent.mkdir()
    config.write_bytes(MINE.encode())
    write_hook("theirs.py", "open('theirs', 'w').close(); return defer()")
    declare({"PreToolUse": [bridge("theirs.py")]}, ["kimi-code", "claude-code"])
    assert "Kimi Code runs no project's hooks" in cli("install").stderr
    guard = "return deny('GUARD-spoke') if 'guarded' in ctx.tool.command else defer()"
    ok("init", "--user", "--agents", "kimi-code")
    ok("hooks", "add", "--user", write_hook(home / "guard.py", guard)), ok("install", "--user")
    calls = [shell("touch guarded"), shell("touch harmless")]
    drive("kimi-code", Scenario(project, home, calls, env=BARE))
    made = [name for name in ("mine", "theirs", "guarded", "harmless") if (project / name).exists()]
    assert made == ["mine", "harmless"]
    ok("uninstall", "--user")
    assert config.read_bytes() == MINE.encode()
