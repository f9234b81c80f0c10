"""The example through the real command: `try`, `hooks add`, `install` and `doctor`."""

import json
import shutil
from pathlib import Path

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from support import ROOT, bridge, call, cli, handlers, payload, read_json, write

TWO_EVENTS = """
import { defer, hook, run } from "hook-bridge-sdk";
console.log("loading");
run(hook("tool.before", defer), hook("stop", defer));
"""


@pytest.fixture(autouse=True)
def registry(node_project):
    shutil.copy(ROOT / "examples/guard.mjs", ".")
    ok("init", "--agents", "claude-code")


def ok(*arguments, **options):
    done = cli(*arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def findings():
    found = json.loads(cli("doctor", "--json").stdout)
    return {each["code"]: each["message"] for each in found if each["level"] != "note"}


def fire(project, command, folder="."):
    [entry] = handlers(".claude/settings.json")
    data = payload(command=command, cwd=str(project / folder))
    script = f'export CLAUDE_PROJECT_DIR="$0"; {entry["command"]}'
    return call(["sh", "-c", script, project], data, cwd=folder)


def test_try_takes_the_file():
    tried = json.loads(ok("try", "guard.mjs", "--shell", "git push -f", "--json"))
    assert [each["sent"][0]["outcome"] for each in tried] == ["deny"] * len(ADAPTERS)


def test_it_is_declared_installed_and_holds_from_a_subfolder(project):
    write("sub/keep", "")
    ok("hooks", "add", "../guard.mjs", cwd="sub"), ok("install")
    assert read_json("agnos.json")["hooks"] == {"PreToolUse": [bridge("node ./guard.mjs")]}
    assert findings() == {}
    assert "force-push" in fire(project, "sh -c 'git push -f'", "sub").denial
    assert fire(project, "rm -r ../build", "sub").reply == {}


@pytest.mark.long
def test_events_come_from_the_code_and_doctor_sees_them_change():
    ok("hooks", "add", write("my hooks.mjs", TWO_EVENTS)), ok("install")
    assert list(read_json("agnos.json")["hooks"]) == ["PreToolUse", "Stop"]
    assert findings() == {}
    write("my hooks.mjs", TWO_EVENTS.replace('"stop"', '"session.end"'))
    found = findings()
    assert "declared on Stop" in found["wrong-event"]
    assert "has code for SessionEnd" in found["event-undeclared"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("run(hook", "run((hook", "SyntaxError"),
        ("run(hook", "void (hook", "it never calls run()"),
        ('"stop"', '"Stop"', "hook() knows no event 'Stop'"),
        ('console.log("loading")', "console.log('[\"stop\"]'); process.exit(3)", "with code 3"),
    ],
)
def test_a_broken_file_is_not_declared(old, new, says):
    done = cli("hooks", "add", write("broken.mjs", TWO_EVENTS.replace(old, new)))
    assert (done.returncode, read_json("agnos.json").get("hooks")) == (1, None)
    assert says in done.stderr


def test_without_the_sdk_calls_are_denied_and_doctor_says_why(project):
    ok("hooks", "add", "guard.mjs"), ok("install")
    shutil.rmtree("node_modules")
    assert "A guard that fails denies" in fire(project, "ls").denial
    assert "Node cannot find hook-bridge-sdk" in findings()["hook-broken"]


def test_without_the_file_calls_are_denied_and_doctor_says_why(project):
    ok("hooks", "add", "guard.mjs"), ok("install")
    Path("guard.mjs").unlink()
    assert "A guard that fails denies" in fire(project, "ls").denial
    assert "guard.mjs does not exist" in findings()["hook-broken"]
