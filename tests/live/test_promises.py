"""What must hold on every harness that we can run, as the real command installs it."""

import pytest

from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, install, shell
from support import bridge, write, write_hook

pytestmark = pytest.mark.live
everywhere = pytest.mark.parametrize("harness", HARNESSES)

GUARD = """
call = getattr(ctx.tool, "command", "") + " ".join(map(os.path.basename, ctx.tool.paths))
for name in ("shell", "write", "read"):
    if f"no-{name}" in call:
        return deny(f"DENIED-{name}")
if "no-ask" in call:
    return ask("ASKED-why")
print("noise"); os.system("echo more noise")
if "no-noise" in call:
    return deny("DENIED-noise")
if "no-raise" in call:
    raise ValueError("RAISED-here")
if "no-hang" in call:
    time.sleep(600)
return defer()
"""
# By promise: the file that its call would make, and what the model is told instead.
BLOCKED = {
    "a shell command is denied": ("no-shell", "DENIED-shell"),
    "a file write is denied": ("no-write", "DENIED-write"),
    "an ask neither runs nor hangs": ("no-ask", "ASKED-why"),
    "a deny stands although the hook prints": ("no-noise", "DENIED-noise"),
    "a hook that raises blocks": ("no-raise", "RAISED-here"),
    "a hook that hangs blocks": ("no-hang", "timed out after 10 s"),
    "a syntax error blocks": ("after-typo", "SyntaxError"),
}


@everywhere
def test_the_nine_promises(project, home, harness, subtests):
    write("no-read", "SECRET-text"), write("readable", "PLAIN-text"), write("typo", "def (")
    write_hook("guard.py", GUARD)
    write_hook("start.py", "return add_context('SESSION-note')", "SessionStartContext")
    hooks = {"PreToolUse": [bridge("guard.py", timeout=10)], "SessionStart": [bridge("start.py")]}
    install(hooks, harness)
    calls = [
        *({"kind": "write", "path": name, "content": "x\n"} for name in ("no-write", "written")),
        *({"kind": "read", "path": name} for name in ("no-read", "readable")),
        *(shell(f"touch no-{name}") for name in ("shell", "ask", "noise", "raise", "hang")),
        shell("touch harmless && cp typo guard.py"),
        shell("touch after-typo"),
    ]
    result = drive(harness, Scenario(project, home, calls, env=BARE))

    assert result.code == 0, result.stderr
    assert (project / "harmless").exists()
    assert (project / "written").exists()
    assert "PLAIN-text" in result.sent
    for promise, (marker, told) in BLOCKED.items():
        with subtests.test(promise):
            assert not (project / marker).exists()
            assert told in result.sent
    with subtests.test("a file read is denied"):
        assert "SECRET-text" not in result.sent
        assert "DENIED-read" in result.sent
    with subtests.test("session context reaches the model"):
        assert "SESSION-note" in result.sent
