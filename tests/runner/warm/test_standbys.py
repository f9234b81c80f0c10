"""A hook that was started ahead answers as one that starts on its event would."""

import json
import os
import shutil
import signal
import time
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_runner.warm import control
from support import BIN, bridge, call, declare, eventually, is_running, payload, start_server, write
from warm_rig import install_guard

# `AT` is when the library was imported, or Node was started.
LIBRARY = """
    import os, time
    WORD, SETTING, PID, AT = "{word}", os.environ.get("SETTING"), os.getpid(), time.time()
    {more}
    while time.process_time() < 0.05: pass
"""
HOOK = """
    {top}
    import json, os, time
    from hook_bridge import *
    open("loads", "a").write("x")

    @hook
    def check(ctx: ToolBeforeContext):
        import library
        library.count = getattr(library, "count", 0) + 1
        {body}
        return deny(json.dumps(vars(library), default=repr))
"""
NODE_HOOK = """
    import {{ appendFileSync }} from "node:fs";
    import {{ deny, hook, isMain }} from "hook-bridge-sdk";
    import {{ word }} from "./word.mjs";
    appendFileSync("loads", "x");
    const guard = hook("tool.before", (ctx{annotation}) => {{
      if (ctx.tool.command === "hang") for (;;);
      const AT = Date.now() / 1000 - process.uptime();
      return deny(JSON.stringify({{ AT, word, PID: process.pid, options: process.execArgv }}));
    }});
    if (isMain(import.meta)) guard.run();
"""


class Hooks:
    """A project with one declared hook, and a library on the hook's PYTHONPATH."""

    def __init__(self, project, monkeypatch):
        self.site = project.parent / "site-packages"
        monkeypatch.setenv("PYTHONPATH", str(self.site))
        self.write_library()
        self.write_hook()
        write("guard.py", "")
        path = os.environ["PATH"]
        self._entry = ["/bin/sh", "-c", install_guard(project, monkeypatch)]
        monkeypatch.setenv("PATH", f"{BIN}:{path}")  # which has the project's Node
        self.declare("hooks/guard.py")
        start_server()
        self.events = 0

    def declare(self, command):
        declare({"PreToolUse": [bridge(command, timeout=3)]}, agents=["claude-code"])
        registry.install()

    def write_library(self, word="first", more=""):
        write(self.site / "library.py", LIBRARY.format(word=word, more=more))

    def write_hook(self, top="import library", body=""):
        write("hooks/guard.py", HOOK.format(top=top, body=body))

    def denial(self, command="ls", **variables):
        self.events += 1
        return call(self._entry, payload(command=command), env=os.environ | variables).denial

    def fire(self, **variables):
        sent = time.time()
        seen = json.loads(self.denial(**variables))
        return seen | {"is_early": seen["AT"] < sent}

    def standing(self, pattern="*.socket"):
        return [*Path(control.servers()[0].folder, "standbys").glob(pattern)]

    def settle(self, condition, **variables):
        """Send events until a keeper has either got ready or given up."""

        def is_settled():
            self.denial(**variables)
            return eventually(condition, seconds=0.7)

        assert eventually(is_settled, seconds=40)

    def get_ready(self, **variables):
        before = set(self.standing())
        self.settle(lambda: set(self.standing()) - before, **variables)

    def give_up(self):
        self.settle(lambda: any(each.stat().st_size for each in self.standing("*")))


@pytest.fixture
def hooks(project, monkeypatch):
    return Hooks(project, monkeypatch)


def children(pid):
    return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def keeper_of(socket):
    return int(socket.suffixes[0][1:])


def test_libraries_are_imported_early_and_the_users_code_is_not(hooks):
    write("hooks/helper.py", "import library\nopen('helper', 'a').write('x')")
    hooks.write_hook(top="'''A guard.'''; import helper")
    seen = []
    for _ in range(2):
        hooks.get_ready()
        assert Path("loads").read_text() == Path("helper").read_text() == "x" * hooks.events
        seen.append(hooks.fire())
    assert [(each["is_early"], each["count"]) for each in seen] == [(True, 1)] * 2
    assert seen[0]["PID"] != seen[1]["PID"]


def test_each_change_counts_on_the_very_next_event(hooks, project):
    hooks.write_library(more=f"NOTE = open({str(project / 'note')!r}).read()")
    write("note", "old")
    hooks.get_ready()
    assert hooks.fire(SETTING="other")["SETTING"] == "other"
    write("note", "new")
    assert hooks.fire()["NOTE"] == "new"
    hooks.get_ready()
    hooks.write_library("second")
    assert hooks.fire()["WORD"] == "second"
    hooks.get_ready()
    write("hooks/library.py", "AT, WORD = 1e99, 'beside'")
    assert hooks.fire()["WORD"] == "beside"


def test_a_project_that_was_made_again_gets_no_old_worker(hooks, project, monkeypatch):
    hooks.get_ready()
    project.rename(old := project.with_name("old"))
    shutil.copytree(old, project, ignore=lambda folder, _: ["hooks"] * (folder == str(old)))
    (old / "hooks").rename(project / "hooks")
    monkeypatch.chdir(project)
    hooks.fire()
    assert Path("loads").read_text() == "x" * hooks.events


@pytest.mark.parametrize(
    ("top", "more"),
    [
        ("import os; os.environ['SETTING'] = 'mine'; import library", ""),
        ("import library", "open(os.environ['HOME'] + '/log', 'a').close()"),
        ("import library", "os.system('true')"),
        ("import library", "import helper"),
        ("import library", "BALLAST = [b'x' * (120 << 20)].__len__"),
    ],
    ids=["code first", "writes", "runs a program", "imports the user's code", "too large"],
)
def test_what_must_not_be_started_early(hooks, top, more):
    write("hooks/helper.py", "")
    hooks.write_hook(top)
    hooks.write_library(more=more)
    hooks.denial(), hooks.denial()
    if "BALLAST" in more:
        hooks.get_ready()
        assert eventually(lambda: not hooks.standing())
    hooks.give_up()
    assert not hooks.fire()["is_early"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [("os.kill(os.getpid(), 9)", "crashed (Killed)"), ("time.sleep(60)", "timed out after 3 s")],
)
def test_a_failure_still_denies_with_its_cause(hooks, body, cause):
    hooks.write_hook(body=f"if ctx.tool.command == 'fail': {body}")
    hooks.get_ready()
    (worker,) = children(keeper_of(*hooks.standing()))
    assert cause in hooks.denial("fail")
    assert eventually(lambda: not is_running(worker))


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
def test_a_standby_that_was_killed_or_stopped_costs_no_verdict(hooks, number):
    for is_keeper in (True, False):
        before = set(hooks.standing())
        hooks.get_ready()
        keeper = keeper_of(*set(hooks.standing()) - before)
        os.kill(keeper if is_keeper else children(keeper)[0], number)
        assert hooks.fire()["WORD"] == "first"


@pytest.mark.long
def test_few_standbys_wait_and_they_end_with_the_server(hooks):
    for number in range(5):
        hooks.get_ready(SETTING=str(number))
    assert eventually(lambda: len(hooks.standing()) == 4)
    pids = [
        pid for each in hooks.standing() for pid in (keeper_of(each), *children(keeper_of(each)))
    ]
    assert hooks.fire(SETTING="4")["is_early"]
    control.stop()
    assert eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize(("name", "annotation"), [("guard.mjs", ""), ("my guard.mts", ": any")])
def test_node_is_started_early_and_reads_the_hook_on_its_event(
    node_project, hooks, name, annotation
):
    write(f"hooks/{name}", NODE_HOOK.format(annotation=annotation))
    write("hooks/word.mjs", "export const word = 'first';")
    hooks.declare(f"node ./'hooks/{name}'")
    hooks.get_ready()
    time.sleep(0.5)
    assert Path("loads").read_text() == "x" * hooks.events
    write("hooks/word.mjs", "export const word = 'second';")
    seen = hooks.fire()
    assert (seen["is_early"], seen["word"], seen["options"]) == (True, "second", [])
    hooks.get_ready()
    with open("node_modules/hook-bridge-sdk/dist/index.js", "a") as sdk:
        sdk.write("throw new Error('a new SDK');")
    assert "a new SDK" in hooks.denial()


def test_a_node_that_hangs_is_ended(node_project, hooks):
    write("hooks/guard.mjs", NODE_HOOK.format(annotation=""))
    write("hooks/word.mjs", "export const word = '';")
    hooks.declare("node ./hooks/guard.mjs")
    hooks.get_ready()
    (started,) = children(*children(keeper_of(*hooks.standing())))
    assert "timed out after 3 s" in hooks.denial("hang")
    assert eventually(lambda: not is_running(started))
