"""The runners that are started ahead on Windows."""

import json
import marshal
import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hook_bridge_runner.warm import control
from support import BIN, RUNNER, cli, eventually, is_running, payload, run_runner, write, write_hook

pytestmark = [pytest.mark.windows_only, pytest.mark.usefixtures("project")]

if sys.platform == "win32":
    from hook_bridge_runner.warm.windows import client, pipes

NAMES_ITS_RUNNER = "return deny(str(os.getppid()))"
HANGS = "open('draft', 'w').write(str(os.getpid())); os.rename('draft', 'pid'); time.sleep(300)"


@pytest.fixture(autouse=True)
def seats_in_use(home, monkeypatch):
    monkeypatch.delenv("HOOK_BRIDGE_WARM")
    monkeypatch.setenv("HOOK_BRIDGE_IDLE_SECONDS", "60")  # for one that starts as the test ends
    yield
    control.stop()


def waiting(but=()):
    """The pids of the two runners, in the order in which clients ask them."""
    assert eventually(lambda: len({e.pid for e in control.servers()} - {*but}) == 2, 40), (
        control.why_off()
    )
    return [each.pid for each in control.servers()]


def start():
    assert run_runner(write_hook("first.py", "return deny('cold')")).denial == "cold"
    return waiting()


def hanging_event():
    command = [RUNNER, "--harness", "claude-code", write_hook("h.py", HANGS)]
    event = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    event.stdin.write(json.dumps(payload()).encode())
    event.stdin.close()
    assert eventually(Path("pid").exists, 60)
    return event, int(Path("pid").read_text())


def test_each_runner_answers_one_event_in_the_callers_surroundings(monkeypatch):
    monkeypatch.setenv("OF_THE_FIRST_CALLER", "a")
    first, second = start()
    monkeypatch.delenv("OF_THE_FIRST_CALLER")
    monkeypatch.setenv("OF_THIS_CALLER", "é ✓")
    body = """
        print("да")
        names = "OF_THE_FIRST_CALLER", "OF_THIS_CALLER", "XDG_STATE_HOME"
        seen = [os.getppid(), os.getcwd(), hasattr(sys, "marked"), *map(os.getenv, names)]
        sys.marked = True
        return deny(repr(seen))
    """
    answer = run_runner(write_hook("h.py", body), data=payload() | {"long": "x" * 3_000_000})
    assert answer.denial == repr([first, os.getcwd(), False, None, "é ✓", None])
    assert answer.stderr == "да\n"
    third, _ = waiting(but=[first])
    assert eventually(lambda: not is_running(first))
    with ThreadPoolExecutor() as pool:
        hook = write_hook("h.py", NAMES_ITS_RUNNER)
        runners = {int(each.denial) for each in pool.map(run_runner, [hook] * 3)}
    assert (len(runners), runners >= {second, third}) == (3, True)


def test_a_hook_dies_with_the_client_and_a_gate_denies_if_its_runner_dies():
    _, second = start()
    event, hook = hanging_event()
    with event:
        event.kill()
    assert eventually(lambda: not is_running(hook))

    Path("pid").unlink()
    event, hook = hanging_event()
    with event:
        os.kill(second, 9)
        reply = json.loads(event.stdout.read())["hookSpecificOutput"]
    assert reply["permissionDecision"] == "deny"
    assert eventually(lambda: not is_running(hook))
    assert int(Path("pid").read_text()) == hook, "the hook ran again"


def test_an_upgrade_is_not_blocked_and_counts_at_once():
    runners = start()
    places = {"base": str(BIN.parent), "platbase": str(BIN.parent)}
    packages = Path(sysconfig.get_path("purelib", vars=places))
    [library] = packages.glob("pydantic_core/*.pyd")
    loaded = {path.name for path in Path(control.servers()[0].folder).parent.glob("libraries/*/*")}
    assert library.name in loaded
    os.utime(packages)
    assert int(run_runner(write_hook("h.py", NAMES_ITS_RUNNER)).denial) not in runners
    assert eventually(lambda: not any(map(is_running, runners)))


def test_neither_end_trusts_one_that_cannot_read_the_ticket():
    first, _ = start()
    seat, other = (each.folder for each in control.servers())
    stranger = pipes.connect(client.read_ticket(seat)[0])
    stranger.write(b"x" * 16)
    with pytest.raises(BrokenPipeError):
        stranger.read(1, 20)
    assert eventually(lambda: not is_running(first))

    ticket = client.read_ticket(other)
    control.stop()
    impostor = pipes.create(ticket[0])
    Path(other + client.TICKET).write_bytes(marshal.dumps(ticket))
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(run_runner, write_hook("h.py", "return deny('judged')"))
        impostor.accept(60)
        impostor.read(16, 20)
        impostor.write(b"x" * 16)
        with pytest.raises(BrokenPipeError):
            impostor.read(1, 20)
    assert answer.result().denial == "judged"


def test_they_are_listed_stopped_and_leave_when_idle(monkeypatch):
    runners = start()
    assert f"pid {runners[0]}: waiting for one event" in cli("server", "status").stdout
    assert cli("server", "stop").stdout == "Stopped 2 servers.\n"
    assert eventually(lambda: not any(map(is_running, runners)))

    monkeypatch.setenv("HOOK_BRIDGE_IDLE_SECONDS", "4")
    runners = start()
    assert eventually(lambda: not any(map(is_running, runners)), 60)
    assert control.servers() == []


def test_a_runner_that_cannot_start_is_reported_and_events_run_cold(home):
    write(home / "AppData/Local/hook-bridge/state/warm/libraries", "a file in a folder's place")
    hook = write_hook("h.py", "return deny('no')")
    assert run_runner(hook).denial == "no"
    assert "a new server did not work" in eventually(control.why_off, 90)
    assert (run_runner(hook).denial, control.servers()) == ("no", [])
