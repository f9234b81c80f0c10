"""What Kilo has beyond OpenCode: a second tool for commands, and a run that closes at once."""

from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, native
from support import bridge, write_hook

pytestmark = pytest.mark.live

HOOK = """
with open("fired", "a") as log:
    print(ctx.harness, ctx.event, file=log)
if ctx.event == "stop":
    time.sleep(2)
    return defer() if ctx.continued else keep_going("MORE-work")
return deny("GUARD-spoke") if "guarded" in ctx.tool.command else defer()
"""


def test_a_background_command_is_judged_and_a_slow_stop_hook_is_waited_for(project, home):
    """OpenCode's plugin is in the project too, and must not fire."""
    write_hook("hook.py", HOOK, "Context")
    install({each: [bridge("hook.py")] for each in ("PreToolUse", "Stop")}, "kilo", "opencode")
    guarded, harmless = (
        native("background_process", action="start", command=f"touch {name}")
        for name in ("guarded", "harmless")
    )
    result = drive("kilo", Scenario(project, home, [guarded, {"kind": "done"}, harmless], env=BARE))
    assert result.code == 0, result.stderr
    assert (Path("guarded").exists(), Path("harmless").exists()) == (False, True)
    assert ("GUARD-spoke" in result.sent, "waiting for stop hooks" in result.sent) == (True, False)
    assert Path("fired").read_text().splitlines() == ["kilo tool.before", "kilo stop"] * 2
