"""Each state of the registry, the launcher and the runner, on the real Claude Code and Codex."""

import os
import shutil
from pathlib import Path

import pytest

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, forget, install, meanwhile, ok, shell
from sessions import GUARD
from support import BIN, bridge, git, write, write_hook

pytestmark = [pytest.mark.live, pytest.mark.parametrize("harness", ["claude-code", "codex"])]
GUARDED = {"PreToolUse": [bridge("guard.py")]}
ON_STOP = {"Stop": [bridge("stop.py")]}


@pytest.fixture
def run(project, home, harness):
    """Runs a session, and gives the markers that its calls made, with all that the model saw."""
    git("commit", "--allow-empty", "-m", "start")
    write_hook("guard.py", GUARD.format(word="guarded"))
    write_hook("stop.py", "return defer()", "StopContext")

    def run(*first, **options):
        calls = [*first, shell("touch guarded"), shell("touch harmless")]
        result = drive(harness, Scenario(project, home, calls, **{"env": BARE} | options))
        turns = [each for each in result.requests if each.get("tools")]
        actions = [each for each in calls if each["kind"] != "wait"]
        assert len(turns) == len(actions) + 1, "the prompt must pass, and the stop must end"
        markers = [name for name in ("guarded", "harmless") if Path(name).exists()]
        for name in markers:
            os.unlink(name)
        return markers, result.sent

    return run


def test_no_registry(run, harness, home):
    install(GUARDED | ON_STOP, harness)
    shutil.rmtree(".agnos"), os.unlink("agnos.json")
    assert run()[0] == ["guarded", "harmless"]
    forget(home)
    assert run()[0] == ["guarded", "harmless"]


def test_uninstall_in_a_session(run, harness):
    install(GUARDED | ON_STOP, harness)
    assert run(shell("true"), meanwhile(lambda: ok("uninstall")))[0] == ["guarded", "harmless"]


def test_a_registry_that_vanishes_in_a_session(run, harness):
    install(GUARDED | ON_STOP, harness)
    # Claude Code soon stops calling entries that are gone, so its settings stay.
    git("add", "--all", f".{harness.partition('-')[0]}"), git("commit", "-m", "settings")
    markers, sent = run(shell("git stash --include-untracked"))
    assert not Path("agnos.json").exists()
    assert (markers, "GUARD-SPOKE" in sent) == (["harmless"], True)


def test_a_registry_that_does_not_parse(run, harness, home):
    install(GUARDED | ON_STOP, harness)
    write("agnos.json", "<<<<<<< HEAD\n" + Path("agnos.json").read_text())
    markers, sent = run()
    assert (markers, "GUARD-SPOKE" in sent) == (["harmless"], True)
    shutil.rmtree(home / ".local/state/hook-bridge/registries")
    markers, sent = run()
    assert (markers, "it has a merge conflict" in sent) == ([], True)
    write("agnos.json", '{"hooks": {"Stop": [')
    assert run()[0] == ["guarded", "harmless"]


@pytest.mark.parametrize("has_spare", [True, False])
def test_no_launcher(run, harness, home, has_spare):
    for hooks, wanted in ((GUARDED | ON_STOP, []), (ON_STOP, ["guarded", "harmless"])):
        install(hooks, harness), write(".agnos/launch", "")
        has_spare or forget(home)
        markers, sent = run()
        assert (markers, "hook-bridge install" in sent) == (wanted, not wanted)


def test_no_runner(run, harness, home):
    for hooks, wanted in ((GUARDED | ON_STOP, []), (ON_STOP, ["guarded", "harmless"])):
        install(hooks, harness), forget(home)
        markers, sent = run()
        assert (markers, "install hook-bridge" in sent) == (wanted, not wanted)


def test_a_hook_counts_in_the_session_in_which_it_is_declared(run, harness):
    install({}, harness)
    markers, sent = run(shell(f"{BIN}/hook-bridge hooks add guard.py"))
    assert (markers, "GUARD-SPOKE" in sent) == (["harmless"], True)


def test_a_start_in_a_vendored_project(run, harness, project):
    install(GUARDED, harness)
    write("vendor/.agnos/launch", "exit 0"), write("vendor/agnos.json", "{}")
    assert "GUARD-SPOKE" in run(cwd=project / "vendor")[1]
    assert (Path("vendor/guarded").exists(), Path("vendor/harmless").exists()) == (False, True)
