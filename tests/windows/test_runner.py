"""The runner, where Windows differs. Under Wine it is the one that the wheel installs."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import RUNNER, eventually, is_running, payload, run_runner, write, write_hook

pytestmark = [pytest.mark.windows_only, pytest.mark.usefixtures("project")]

SLEEPER = "import os, time; open('draft', 'w').write(str(os.getpid())); os.rename('draft', 'pid'); time.sleep(300)"
# Its parent is gone at once, so no walk down from the worker would find it.
ORPHAN = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {SLEEPER!r}])"
START = f"""
    subprocess.run([sys._base_executable, "-c", {ORPHAN!r}])
    while not os.path.exists("pid"):
        time.sleep(0.02)
"""


def descendant():
    assert eventually(Path("pid").exists, 60)
    return int(Path("pid").read_text())


def test_a_hook_that_hangs_is_denied_and_its_children_end():
    answer = run_runner("--timeout", "8", write_hook("h.py", f"{START}    time.sleep(300)"))
    assert "timed out after 8 s" in answer.denial
    assert eventually(lambda: not is_running(descendant()))


def test_they_die_with_the_runner():
    command = [RUNNER, "--harness", "codex", write_hook("h.py", f"{START}    time.sleep(300)")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as runner:
        runner.stdin.write(json.dumps(payload()).encode())
        runner.stdin.close()
        assert is_running(descendant())
        runner.kill()
        assert runner.stderr.read() == b""
    assert eventually(lambda: not is_running(descendant()))


def test_a_background_job_lives_on_and_does_not_hold_up_the_reply():
    assert run_runner(write_hook("h.py", f"{START}    return deny('no')")).denial == "no"
    assert is_running(descendant())
    os.kill(descendant(), 9)


def test_files_and_output_are_utf_8_with_no_crlf():
    write("reason.txt", "нет ✓")
    hook = write_hook("h.py", "print('да ✓'); return deny(open('reason.txt').read())")
    answer = run_runner(hook)
    assert (answer.denial, answer.stderr) == ("нет ✓", "да ✓\n")


def test_state_is_in_the_users_local_folder_and_parallel_events_lose_none(home):
    body = "n = ctx.state.get('n', 0); time.sleep(0.3); ctx.state['n'] = n + 1; return deny(str(n))"
    hook = write_hook("h.py", body)
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(lambda _: run_runner(hook).denial, range(3))) == ["0", "1", "2"]
    assert (home / "AppData/Local/hook-bridge/state/hook-state").is_dir()


def test_a_bare_name_is_not_looked_for_in_the_project():
    shutil.copy(shutil.which("hostname"), "planted.exe")
    body = """
        subprocess.run([".\\\\planted"], check=True)
        try:
            subprocess.run(["planted"])
        except FileNotFoundError:
            return deny("not found")
    """
    assert run_runner(write_hook("h.py", body)).denial == "not found"


def test_a_command_is_split_as_on_other_systems():
    source = (
        "import json, sys; print(json.dumps({'outcome': 'deny', 'reason': '|'.join(sys.argv)}))"
    )
    write("my hooks/it.py", source)
    command = f"""'{sys.executable}' './my hooks/it.py' "a & b" '%OS%' c\\d"""
    assert run_runner(command).denial == "./my hooks/it.py|a & b|%OS%|c\\d"
