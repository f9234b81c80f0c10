"""The installed entry holds, cold and warm, in every shell, and with only what macOS has."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hook_bridge_runner.warm import control
from support import call, eventually, is_running, payload, served, write, write_hook
from warm_rig import SHELLS, install_guard, runner_with, shell_path

GUARD = """
    if ctx.tool.command == "slow":
        open("pids.new", "w").write(f"{os.getpid()} {os.getppid()}")
        os.rename("pids.new", "pids")
        while not os.path.exists("go"): time.sleep(0.01)
    print("said", end="")
    return defer() if ctx.tool.command == "ls" else deny(ctx.tool.command)
"""
# Each start of the runner is noted, so that a test can tell that a shell did without it.
COUNT_STARTS = "'--serve' in sys.argv or open({!r}, 'a').write('.')"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux stands in for macOS")


class Rig:
    def __init__(self, entry, starts):
        self._entry, self._starts = entry, starts
        self.shell = "/bin/sh"

    @property
    def command(self):
        """An entry that names /bin/sh is to meet the shell under test there too."""
        return [self.shell, "-c", self._entry.replace("/bin/sh", self.shell)]

    def fire(self, command="no", **variables):
        return call(self.command, payload(command=command), env=os.environ | variables)

    def starts(self):
        return len(self._starts.read_text())

    def fire_warm(self, command="no", **variables):
        before = served(), self.starts()
        answer = self.fire(command, **variables)
        assert (served() - 1, self.starts()) == before
        return answer

    def start_server(self):
        assert self.fire().denial == "no"
        eventually(lambda: control.servers() or control.why_off())
        assert (control.why_off(), len(control.servers())) == (None, 1)


@pytest.fixture
def system():
    return "macOS"


@pytest.fixture
def rig(system, project, tmp_path, monkeypatch):
    write_hook("guard.py", GUARD)
    entry = install_guard(project, monkeypatch)
    prelude = Path(__file__).with_name("like_macos.py").read_text() if system == "macOS" else ""
    runner_with(
        f"{prelude}\n{COUNT_STARTS.format(str(tmp_path / 'starts'))}", tmp_path, monkeypatch
    )
    return Rig(entry, tmp_path / "starts")


@pytest.fixture(params=SHELLS)
def shell(request, rig, tmp_path, monkeypatch):
    """The rig's shell, which is also on the PATH, where a new server finds those to try."""
    rig.shell = shell_path(request.param, tmp_path)
    monkeypatch.setenv("PATH", f"{os.environ['PATH'].replace(':', f':{tmp_path}/shells:', 1)}")


def add_to_runner(code, tmp_path):
    runner, start = tmp_path / "bin/hook-bridge-runner", "\nfrom hook_bridge_runner.main"
    runner.write_text(runner.read_text().replace(start, f"\n{code}{start}"))


def slow_event(pool, rig, **variables):
    """An event whose hook waits for the file `go`, and the pids of its worker and their parent."""
    event = pool.submit(rig.fire, "slow", **variables)
    assert eventually(Path("pids").exists)
    return event, *map(int, Path("pids").read_text().split())


@pytest.mark.usefixtures("shell")
@pytest.mark.parametrize("system", ["Linux", "macOS"])
def test_every_kind_of_event_is_answered(rig):
    for command, denial in (("no", "no"), ("ls", None)):
        cold = rig.fire(command, HOOK_BRIDGE_WARM="0")
        assert (cold.denial, cold.stderr) == (denial, "said\n")
    rig.start_server()
    for command in ("no", "ls", "%s \\n $(x) ' é", "x" * 200_000):
        warm = rig.fire_warm(command)
        assert (warm.denial, warm.stderr) == (None if command == "ls" else command, "said\n")

    with ThreadPoolExecutor() as pool:
        event, worker, handler = slow_event(pool, rig, PYTHONHOME="/nowhere")
        assert rig.fire_warm().stderr == "said\n"  # it passes a slot that is taken
        os.kill(handler, signal.SIGKILL)
        assert "the warm runner died" in event.result().denial
    assert eventually(lambda: not is_running(worker))

    (server,) = control.servers()
    os.killpg(os.getpgid(server.pid), signal.SIGSTOP)
    assert rig.fire_warm().denial == "no"
    declined = rig.fire("x" * 200_000, TZ="XXX-9")
    assert (declined.denial, declined.stderr) == ("x" * 200_000, "said\n")
    assert control.crashes() == []


@pytest.mark.usefixtures("shell")
def test_a_slot_that_cannot_be_opened_is_passed_over(rig):
    rig.start_server()
    (server,) = control.servers()
    Path(server.folder, "0", "out").mkdir(parents=True)
    answer = rig.fire()
    assert (answer.denial, answer.stderr, rig.starts()) == ("no", "said\n", 1)


@pytest.mark.parametrize("system", ["Linux", "macOS"])
def test_a_hook_dies_with_the_shell_that_called_it(rig):
    rig.start_server()
    with subprocess.Popen(rig.command, stdin=subprocess.PIPE) as caller:
        caller.stdin.write(json.dumps(payload(command="slow")).encode())
        caller.stdin.close()
        assert eventually(Path("pids").exists)
        caller.kill()
    pids = Path("pids").read_text().split()
    assert eventually(lambda: not any(map(is_running, pids)))


def test_many_events_at_once_fit_in_256_descriptors(rig):
    rig.start_server()
    words = [f"no-{number}" for number in range(40)]
    with ThreadPoolExecutor(len(words)) as pool:
        assert [each.denial for each in pool.map(rig.fire, words)] == words
    assert control.crashes() == []


@pytest.mark.parametrize("shell", [each for each in SHELLS if "bash" in each], indirect=True)
@pytest.mark.usefixtures("shell")
def test_an_exported_tmout_does_not_end_a_slow_hook(rig):
    rig.start_server()
    write_hook("guard.py", "time.sleep(1.5); return deny(os.environ['TMOUT'])")
    assert rig.fire_warm(TMOUT="1").denial == "1"


@pytest.mark.parametrize("system", ["Linux", "macOS"])
@pytest.mark.parametrize("shell", [each for each in SHELLS if "bash" in each], indirect=True)
@pytest.mark.usefixtures("shell")
def test_exported_shell_options_change_nothing_and_reach_the_hook(rig):
    rig.start_server()
    write_hook("guard.py", "return deny(os.environ['SHELLOPTS'])")
    for option in ("errexit", "nounset", "noclobber", "allexport", "xtrace", "pipefail", "posix"):
        warm = rig.fire_warm(SHELLOPTS=option).denial
        assert option in warm.split(":") or option in (
            "errexit",
            "nounset",
        )  # the launcher ends those
        assert warm == rig.fire(SHELLOPTS=option, HOOK_BRIDGE_WARM="0").denial


SYSTEM_PROXIES = """
    import os, sys
    def _get_proxies():
        return os.abort() if hasattr(sys, "is_fork") else {"https": "http://proxy.invalid:1"}
    def _get_proxy_settings():
        return os.abort() if hasattr(sys, "is_fork") else {"exclude_simple": True, "exceptions": ()}
"""


def test_a_hook_can_look_up_the_systems_proxy_although_a_fork_cannot(rig, tmp_path, monkeypatch):
    """The stand-in for `_scproxy` crashes in a fork, as the real one may."""
    write(tmp_path / "system/_scproxy.py", SYSTEM_PROXIES)
    python = f"""
        #!/bin/sh
        [ "$1" = -I ] && shift && export PYTHONPATH={tmp_path}/system
        exec {sys.executable} "$@"
    """
    os.chmod(write(tmp_path / "python", python), 0o755)
    prelude = f"""
sys.executable = {str(tmp_path / "python")!r}
sys.path.append({str(tmp_path / "system")!r})
os.register_at_fork(after_in_child=lambda: setattr(sys, "is_fork", True))"""
    add_to_runner(prelude, tmp_path)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    rig.start_server()
    body = "return deny(f\"{request.getproxies()} {request.proxy_bypass('simple')}\")"
    write_hook("guard.py", body, top="from urllib import request")
    cold, warm = rig.fire(HOOK_BRIDGE_WARM="0"), rig.fire_warm()
    assert cold.denial == warm.denial == "{'https': 'http://proxy.invalid:1'} True"


def test_no_process_that_forks_has_a_thread_or_has_used_a_framework(project, tmp_path, monkeypatch):
    """After either, Objective-C's runtime and CoreFoundation end a fork that uses them."""
    check = f"""
        def note():
            used = {{"_scproxy", "urllib.request", "sqlite3", "tkinter"}} & sys.modules.keys()
            with open({str(tmp_path / "forks")!r}, "a") as file:
                print(len(os.listdir("/proc/self/task")), *used, file=file)
        os.register_at_fork(before=note)
    """
    write_hook("guard.py", GUARD)
    entry = install_guard(project, monkeypatch)
    runner_with(check, tmp_path, monkeypatch)
    rig = Rig(entry, Path(os.devnull))
    rig.start_server()
    assert rig.fire_warm().denial == "no"
    assert set((tmp_path / "forks").read_text().splitlines()) == {"1"}


def test_the_locale_that_python_picks_on_macos_needs_no_second_server(rig, tmp_path, monkeypatch):
    """With no locale set, Python on macOS sets LC_CTYPE=UTF-8 for itself. No shell has that."""
    for name in [name for name in os.environ if name.startswith(("LC_", "LANG"))]:
        monkeypatch.delenv(name)
    add_to_runner("os.environ['LC_CTYPE'] = 'UTF-8'", tmp_path)
    rig.start_server()
    assert rig.fire_warm().denial == "no"
