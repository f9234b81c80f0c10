"""A warm runner cannot be told from a cold one, whatever happens to its server."""

import json
import os
import random
import resource
import shutil
import signal
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import hook_bridge
import hook_bridge_registry as registry
from hook_bridge_runner.warm import control
from support import (
    RUNNER,
    bridge,
    call,
    cli,
    declare,
    eventually,
    is_running,
    payload,
    served,
    start_server,
    write,
    write_hook,
)
from warm_rig import install_guard, runner_with

ECHO = "open('ran', 'a').write(ctx.tool.command + '\\n'); return deny(ctx.tool.command)"


@pytest.fixture
def installed(project, monkeypatch):
    write_hook("guard.py", ECHO)
    entry = install_guard(project, monkeypatch)
    direct = [RUNNER, "--root", str(project), "--harness", "claude-code", "--event", "PreToolUse"]
    return {"sh": ["/bin/sh", "-c", entry], "bash": ["bash", "-c", entry], "python": direct}


@pytest.fixture(params=["sh", "bash", "python"])
def fire(request, installed):
    """Sends an event through one client of a server that is ready, and gives the denial."""
    start_server()

    def fire(command="ls", **options):
        return call(fire.command, payload(command=command), **options).denial

    fire.command = installed[request.param]
    return fire


def warmly(fire, *arguments, **options):
    before = served()
    denial = fire(*arguments, **options)
    assert served() == before + 1
    return denial


def family(home):
    """The pids of this test's servers, handlers and workers, which all name its home."""
    listed = subprocess.check_output(["ps", "-eww", "-o", "pid=,stat=,args="], text=True)
    rows = (line.split(None, 2) for line in listed.splitlines())
    return [int(pid) for pid, state, args in rows if f"--serve {home}/" in args and state[0] != "Z"]


def signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


SURROUNDINGS = """
    import json, locale, random, resource, signal, tempfile
    facts = dict(os.environ), os.getcwd(), os.umask(0), resource.getrlimit(resource.RLIMIT_NOFILE)
    facts += tempfile.gettempdir(), time.tzname, locale.getencoding(), sys.path, list(sys.flags)
    facts += [str(signal.getsignal(each)) for each in (2, 13, 14, 15, 17)], os.isatty(0)
    return deny(json.dumps([*facts, subprocess.check_output(["env"]).count(b"=")]))
"""


@pytest.mark.parametrize("extra", [{}, {"TZ": "XXX-9", "LC_ALL": "C"}, {"PYTHONPATH": "."}])
def test_a_hook_has_the_callers_surroundings(fire, project, extra):
    write_hook("guard.py", SURROUNDINGS)
    (project / "sub").mkdir()
    extra = extra | {"ODD": "a=b\n'$(c)' é \udcff", "TMPDIR": str(project), "EMPTY": ""}

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (300, 400))

    options = {"cwd": "sub", "umask": 0o027, "preexec_fn": limit}
    env = {name: os.environ[name] for name in ("HOME", "PATH", "CLAUDE_PROJECT_DIR")} | extra
    start_server(env=env | {"OF_THE_FIRST_CALLER": "secret"}, cwd="sub")
    before = served()
    warm = json.loads(fire(env=env, **options))
    assert served() > before
    cold = json.loads(fire(env=env | {"HOOK_BRIDGE_WARM": "0"}, **options))
    for facts in (warm, cold):
        facts[0].pop("_", None)  # bash names the program that it ran
    del cold[0]["HOOK_BRIDGE_WARM"]
    cold[-1] -= 1
    assert warm == cold


def test_no_memory_passes_between_events(fire):
    body = "import json, random; json.n = getattr(json, 'n', 0) + 1; return deny(f'{json.n} {os.getpid()} {random.random()}')"
    write_hook("guard.py", body)
    counts, pids, randoms = zip(*(warmly(fire).split() for _ in range(6)), strict=True)
    assert set(counts) == {"1"}
    assert len(set(pids)) == len(set(randoms)) == 6


def test_each_edit_counts_on_the_very_next_event(fire, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    start_server()
    for word in "abc":
        write("near.py", f"WORD = '{word}'")
        write("logging/__init__.py", f"WORD = '{word}'")
        write_hook(
            "guard.py", f"import near, logging; return deny(near.WORD + logging.WORD + '{word}')"
        )
        assert fire() == word * 3
    write_hook("other.py", "return deny('other')")
    declare({"PreToolUse": [bridge("other.py")]}, agents=["claude-code"])
    registry.install()
    assert fire() == "other"


def test_an_upgrade_counts_on_the_very_next_event(fire, tmp_path, monkeypatch):
    control.stop()
    copy = shutil.copytree(Path(hook_bridge.__file__).parent, tmp_path / "site/hook_bridge")
    runner = runner_with(f"sys.path.insert(0, {str(copy.parent)!r})", tmp_path, monkeypatch)
    fire.command = [runner if each == RUNNER else each for each in fire.command]
    assert eventually(lambda: fire("x") and control.servers())
    assert warmly(fire, "old") == "old"
    (old,) = control.servers()
    source = (copy / "verdicts.py").read_text()
    (copy / "verdicts.py").write_text(source.replace('"reason": reason', '"reason": reason * 2'))
    assert [fire("new"), fire("new")] == ["newnew"] * 2
    assert eventually(
        lambda: fire("x") and [each.pid != old.pid for each in control.servers()] == [True]
    )
    assert Path("ran").read_text().count("new") == 2


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM])
@pytest.mark.parametrize("victims", ["server", "children", "all"])
def test_a_dead_or_stopped_server_loses_and_repeats_nothing(fire, home, victims, number):
    (server,) = control.servers()
    assert eventually(lambda: len(family(home)) == 5)
    pids = {"server": [server.pid], "children": set(family(home)) - {server.pid}}
    signal_all(hit := pids.get(victims) or family(home), number)
    assert number == signal.SIGSTOP or eventually(lambda: not any(map(is_running, hit)))
    assert [fire(word) for word in "abcd"] == list("abcd")
    assert Path("ran").read_text().split() == list("abcd")
    assert eventually(lambda: fire() and control.servers())


def in_the_middle_of_an_event(fire, project):
    write_hook(
        "guard.py",
        """
        if ctx.tool.command == "slow":
            open("ran", "a").write(f"{os.getpid()} {os.getppid()} ")
            while not os.path.exists("go"): time.sleep(0.01)
            return deny(open("go").read() or "slow")
        return deny(ctx.tool.command)
        """,
    )
    slow = ThreadPoolExecutor().submit(fire, "slow")
    assert eventually(lambda: (project / "ran").exists() and (project / "ran").read_text())
    return slow, *map(int, (project / "ran").read_text().split())


def test_a_slow_hook_holds_up_no_other_event_and_outlives_a_stop(fire, project):
    slow, *_ = in_the_middle_of_an_event(fire, project)
    assert [warmly(fire, word) for word in "abcde"] == list("abcde")
    assert "Stopped 1 server" in cli("server", "stop").stdout
    os.rename(write("reason", long := "x" * 3000), "go")  # which has no slot to be a file in
    assert slow.result() == long


def test_a_handler_that_dies_in_an_event_denies_and_is_not_repeated(fire, project):
    slow, worker, handler = in_the_middle_of_an_event(fire, project)
    os.kill(handler, signal.SIGKILL)
    assert "the warm runner died before it answered" in slow.result()
    assert eventually(lambda: not is_running(worker))
    assert len((project / "ran").read_text().split()) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs the kernel's timers")
def test_a_server_and_handler_that_are_stopped_in_an_event_resume(fire, project):
    slow, _, handler = in_the_middle_of_an_event(fire, project)
    signal_all([handler, control.servers()[0].pid], signal.SIGSTOP)
    write("go", "")
    assert slow.result() == "slow"


def test_long_replies_and_odd_output_arrive_whole(fire):
    odd = "%s \\c \\0101 \\ \0 \r é $(x)\n\n"
    write_hook("guard.py", f"print({odd!r}, end=''); return deny(ctx.tool.command)")
    for command in ("%s \\n $(x) '", "é" * 400, "x" * 3_000_000):
        answer = call(fire.command, payload(command=command))
        assert (answer.denial, answer.stderr) == (command, odd)


@pytest.mark.skipif(not shutil.which("setpriv"), reason="needs Linux's setpriv")
def test_a_confined_caller_is_not_served_outside_its_confinement(fire):
    write_hook("guard.py", "return deny(open('/proc/self/status').read())")
    if "NoNewPrivs:\t0" not in warmly(fire):
        pytest.skip("already confined")
    for _ in range(3):
        assert (
            "NoNewPrivs:\t1" in call(["setpriv", "--no-new-privs", *fire.command], payload()).denial
        )


def test_the_server_is_private_and_holds_nothing_of_its_first_caller(installed, home):
    reader, writer = os.pipe()
    call(installed["sh"], payload(), pass_fds=[writer], env=os.environ | {"TOKEN": "secret"})
    os.close(writer)
    with open(reader, "rb") as pipe:
        assert pipe.read() == b""
    start_server()
    (server,) = control.servers()
    assert Path(server.folder).is_relative_to(home)
    assert stat.S_IMODE(Path(server.folder).parent.stat().st_mode) == 0o700
    if sys.platform == "linux":
        assert b"secret" not in Path(f"/proc/{server.pid}/environ").read_bytes()
        assert os.readlink(f"/proc/{server.pid}/cwd") == "/"


def test_where_a_server_can_live(installed, tmp_path, monkeypatch):
    def denial():
        return call(installed["sh"], payload(command="a")).denial

    monkeypatch.setenv("HOME", write(tmp_path / "not a folder", ""))
    assert [denial(), denial(), control.servers()] == ["a", "a", []]

    runtime = tmp_path.joinpath(*['it\'s "deep" [*] $x ' * 9] * 9)
    runtime.mkdir(parents=True)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(runtime))
    runtime.chmod(0o777)  # as a shared temp folder is
    assert [denial(), list(runtime.iterdir())] == ["a", []]
    runtime.chmod(0o700)
    try:
        start_server()
        assert warmly(denial) == "a"
    finally:
        control.stop()


def test_it_leaves_when_idle_and_can_be_turned_off(installed, home):
    call(installed["sh"], payload(), env=os.environ | {"HOOK_BRIDGE_WARM": "0"})
    assert "No server is running" in cli("server", "status").stdout
    call(installed["sh"], payload(), env=os.environ | {"HOOK_BRIDGE_IDLE_SECONDS": "3"})
    assert eventually(control.servers)
    assert eventually(lambda: not family(home))
    assert [each.name for each in (home / ".local/state/hook-bridge/warm").iterdir()] == ["mark"]


def test_status_and_stop(installed, home):
    start_server()
    (status,) = json.loads(cli("server", "status", "--json").stdout)
    assert is_running(status["pid"])
    assert status["runner"] == os.path.realpath(RUNNER)
    before = served()
    call(installed["sh"], payload(), env=os.environ | {"HOOK_BRIDGE_WARM": "0"})
    assert served() == before
    cli("server", "stop")
    assert json.loads(cli("server", "status", "--json").stdout) == []
    assert eventually(lambda: not family(home))


@pytest.mark.stress
def test_many_callers_with_the_server_killed_at_random(installed, home):
    start_server()
    done, chance = threading.Event(), random.Random(1)

    def kill():
        while not done.wait(chance.uniform(1, 4)):
            pids = family(home) if chance.random() < 0.4 else [s.pid for s in control.servers()]
            signal_all(pids, signal.SIGKILL)

    def event(number):
        command = installed["python" if number % 10 == 0 else "sh"]
        return call(command, payload(command=f"event-{number}")).denial

    with ThreadPoolExecutor(33) as pool:
        killer = pool.submit(kill)
        try:
            denials = list(pool.map(event, range(2000)))
        finally:
            done.set()
        killer.result()
    ran = Path("ran").read_text().split()
    own = {each for number, each in enumerate(denials) if each == f"event-{number}"}
    for each in set(denials) - own:
        assert "the warm runner died" in each or "crashed (Killed)" in each
    print(f"{len(own)} got their own verdict, and the rest a deny that names the failure")
    assert len(own) > 1500
    assert len(ran) == len(set(ran))
    assert own <= set(ran)
    control.stop()
    assert eventually(lambda: not family(home))
    assert control.crashes() == []


def test_a_further_worker_has_the_callers_environment_too(fire):
    write_hook("guard.py", "return defer()")
    body = (
        "return deny(subprocess.check_output('echo $MINE $XDG_STATE_HOME.', shell=True, text=True))"
    )
    write_hook("other/guard.py", body)
    declare({"PreToolUse": [bridge("guard.py"), bridge("other/guard.py")]}, agents=["claude-code"])
    assert warmly(fire, env=os.environ | {"MINE": "yes"}) == "yes .\n"
