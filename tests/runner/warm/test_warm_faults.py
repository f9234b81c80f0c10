"""A warm path that does not work costs speed alone, and the user can learn why."""

import json
import os
import time
from pathlib import Path

import pytest

from hook_bridge_runner.warm import control
from support import call, cli, eventually, is_running, payload, served, write, write_hook
from warm_rig import install_guard, runner_with


@pytest.fixture
def fire(project, monkeypatch):
    write_hook("guard.py", "open('ran', 'a').write('.'); return deny('no')")
    entry = install_guard(project, monkeypatch)
    return lambda: call(["/bin/sh", "-c", entry], payload()).denial


@pytest.fixture
def server_with(tmp_path, monkeypatch):
    """Has each server run some code as it starts. Gives a function that counts those starts."""

    def server_with(code=""):
        starts = tmp_path / "starts"
        prelude = (
            f"if '--serve' in sys.argv:\n open({str(starts)!r}, 'a').write('.')\n exec({code!r})"
        )
        runner_with(prelude, tmp_path, monkeypatch)
        return lambda: len(starts.read_text())

    return server_with


def failing(module, name, condition="True"):
    """Code after which that function fails, whenever `condition` holds."""
    return f"""
import {module} as module
def wrapper(*arguments, real=module.{name}, **options):
    if {condition}:
        raise OSError(95, "not on this system")
    return real(*arguments, **options)
module.{name} = wrapper
"""


def fault_after_first_event(fire):
    assert fire() == "no"
    fault = eventually(control.why_off, 60)
    assert [fire(), fire(), control.servers()] == ["no", "no", []]
    assert Path("ran").read_text() == "..."
    (cold,) = [
        each for each in json.loads(cli("doctor", "--json").stdout) if each["code"] == "cold"
    ]
    assert fault in cold["message"]
    return fault


WARM = "hook_bridge_runner.warm"
# If an alarm is set, it comes sooner, so that the test need not wait for it.
GET_STUCK = (
    "((alarm := __import__('signal').alarm)(min(alarm(0), 1)), __import__('time').sleep(999))"
)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (failing("os", "mkfifo"), "not on this system"),
        (
            failing("hook_bridge_runner.system.die_with_parent", "wait_or_die"),
            "a handler died|no verdict",
        ),
        (failing(f"{WARM}.handler", "_send"), "through hook-bridge-runner failed"),
        (failing("fcntl", "fcntl"), "exited (1)|a handler died|no verdict"),
        (failing("gc", "freeze", GET_STUCK), "did not start"),
    ],
    ids=["no fifos", "no lifeline", "no reply", "no worker", "stuck"],
)
def test_a_server_that_fails_is_not_used_or_started_again(fire, server_with, code, cause):
    starts = server_with(code)
    fault = fault_after_first_event(fire)
    assert any(each in fault for each in cause.split("|")), fault
    assert starts() == 1


@pytest.mark.parametrize(
    ("shell", "cause"),
    [
        ('echo $$ >"$0.pid"; exec sleep 99', "got no answer within 5 s"),
        ("echo 'bad substitution' >&2; exit 2", "exited with code 2: bad substitution"),
        ("exit 0", "the reply was ''"),
        ('/bin/sh "$@" | grep sample; exit 0', "did not come back whole"),
    ],
    ids=["hangs", "fails", "is silent", "drops a declined event"],
)
@pytest.mark.long
def test_a_shell_in_which_the_client_fails_turns_the_warm_path_off(
    fire, server_with, tmp_path, shell, cause
):
    starts = server_with()
    os.chmod(bash := write(tmp_path / "bin/bash", f"#!/bin/sh\n{shell}\n"), 0o755)
    fault = fault_after_first_event(fire)
    assert f"a test event through {bash}" in fault
    assert cause in fault
    assert starts() == 1
    assert not any(is_running(each.read_text().strip()) for each in tmp_path.glob("bin/*.pid"))


@pytest.mark.parametrize("remedy", ["stop", "reinstall", "wait"])
def test_status_says_why_and_a_server_is_tried_again(fire, server_with, tmp_path, home, remedy):
    server_with(failing("os", "mkfifo", f"not os.path.exists({str(tmp_path / 'mended')!r})"))
    fault = fault_after_first_event(fire)
    assert fault.split() == cli("server", "status").stdout.split()[: len(fault.split())]
    as_json = cli("server", "status", "--json")
    assert (as_json.stdout.strip(), as_json.stderr.strip()) == ("[]", fault)

    write(tmp_path / "mended", "")
    if remedy == "stop":
        cli("server", "stop")
    elif remedy == "reinstall":
        os.utime(tmp_path / "bin/hook-bridge-runner")
    else:
        os.utime(next(home.rglob("*.unfit")), (time.time() - 3601,) * 2)
    assert control.why_off() is None
    assert fire() == "no"
    assert eventually(control.servers)
    assert served() == 0


def test_no_place_for_a_server_is_a_fault_and_turning_it_off_is_none(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", write(tmp_path / "no folder", ""))
    assert control.why_off() is None
    monkeypatch.delenv("HOOK_BRIDGE_WARM")
    assert f"cannot have a private folder in {tmp_path}/no folder/" in control.why_off()


@pytest.mark.parametrize(
    "name",
    [
        "handler._join",
        "handler._warm_up",
        "prefork.PreforkedWorker.adopt",
        "prefork.PreforkedWorker.__init__",
    ],
)
def test_a_handler_that_fails_before_the_hooks_gives_the_event_back(
    fire, server_with, tmp_path, name
):
    module, _, function = name.partition(".")
    server_with(failing(f"{WARM}.{module}", function, f"os.path.exists('{tmp_path}/broken')"))
    assert fire() == "no"
    assert eventually(control.servers)
    write(tmp_path / "broken", "")
    assert [fire() for _ in range(5)] == ["no"] * 5
    assert Path("ran").read_text() == "." * 6
    assert eventually(lambda: any("not on this system" in e.read_text() for e in control.crashes()))


def test_a_server_that_gets_stuck_holds_no_event_for_ever(fire, server_with, tmp_path):
    stuck = f"os.path.exists('{tmp_path}/stuck') and {GET_STUCK}"
    server_with(failing(f"{WARM}.server", "Server._refill", stuck))
    assert fire() == "no"
    (server,) = eventually(control.servers)
    write(tmp_path / "stuck", "")
    assert [fire() for _ in range(4)] == ["no"] * 4
    assert not is_running(server.pid)
    (tmp_path / "stuck").unlink()
