"""What is special to Mistral Vibe: other tools that run commands, and `strict`."""

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, meanwhile, native, shell
from support import bridge, group, write, write_hook

pytestmark = pytest.mark.live
MINE = '\ufeffhooks = [{name = "mine", type = "pre_tool", match = "b*h", command = "touch mine"}]'
TYPING = """async function main() {
  const {processId} = await tools.process.start({command: "sh"});
  return await tools.process.write({processId, text: "touch no-typed\\n"});
}"""
GUARD = """
open("seen", "a").write(f"{ctx.tool.command.strip()};")
return deny("GUARD-spoke") if "no-" in ctx.tool.command else defer()
"""


def test_each_way_to_run_a_command_is_judged_and_an_entry_that_dies_denies(project, home):
    write(".vibe/hooks.toml", MINE), write_hook("guard.py", GUARD)
    script = group("touch script", "Bash|Write", protocol="mistral-vibe")
    install({"PreToolUse": [bridge("guard.py", "Bash"), script]}, "mistral-vibe")
    seen = project / "seen"
    calls = [
        shell("touch harmless"),
        native("process.start", command="touch no-background"),
        native("run_typescript", code=TYPING),
        {"kind": "agent", "prompt": "SUBTASK", "calls": [shell("touch no-subagent")]},
        {"kind": "wait", "until": lambda: "no-subagent" in seen.read_text()},
        meanwhile(lambda: write(project / ".agnos/launch", "exit 1")),
        shell("touch no-answer"),
    ]
    drive("mistral-vibe", Scenario(project, home, calls, env=BARE))
    assert all((project / name).exists() for name in ("harmless", "mine", "script"))
    assert all(
        f"touch no-{each};" in seen.read_text() for each in ("background", "typed", "subagent")
    )
    assert not list(project.glob("no-*"))
