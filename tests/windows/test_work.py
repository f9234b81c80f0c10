"""`work run` and `work list` on Windows. Under Wine they are those that the wheel installs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import BIN, cli, eventually, is_running, write

pytestmark = [pytest.mark.windows_only, pytest.mark.usefixtures("project")]

ECHO = "import json, os, sys; print(json.dumps([sys.argv[1:], input(), list(os.environ)]))"


def test_a_command_runs_as_it_is_and_is_listed():
    write("match.txt", "")
    words = ["*.txt", "%OS%", "~", 'a "b" c\\', ""]
    command = [sys.executable, "-c", f"{ECHO}; sys.exit(3)", *words]
    done = cli("work", "run", "--role", "Prüfer ✓", "--", *command, input="typed\n")
    given, typed, variables = json.loads(done.stdout)
    assert (done.returncode, given, typed) == (3, words, "typed")
    assert "HOOK_BRIDGE_WORK" in variables
    assert "NODEFAULTCURRENTDIRECTORYINEXEPATH" not in set(variables) - set(os.environ)
    listed = subprocess.run([BIN / "hook-bridge", "work", "list"], capture_output=True).stdout
    assert "Prüfer ✓".encode() in listed
    assert b"failed" in listed
    assert b"\r" not in listed


def test_a_batch_file_is_found_on_the_path_and_its_arguments_stay_text(project, monkeypatch):
    write("bin/tool.cmd", f'@"{sys.executable}" -c "import sys; print(sys.argv[1:])" %*\r\n')
    monkeypatch.setenv("PATH", str(project / "bin"), prepend=os.pathsep)
    words = ["a b", "a&mkdir,marker", "(x)|y"]
    assert cli("work", "run", "--", "tool", *words).stdout == f"{words}\n"
    assert not Path("marker").exists()


def test_a_command_that_cannot_start_and_one_that_crashes():
    assert cli("work", "run", "--", "no-such-program").returncode == 127
    crash = [sys.executable, "-c", f"raise SystemExit({0xC0000005 - 2**32})"]
    assert cli("work", "run", "--", *crash).returncode == 0xC0000005


def test_the_command_ends_with_us():
    code = "import os, time; print(os.getpid(), flush=True); time.sleep(300)"
    command = [BIN / "hook-bridge", "work", "run", "--", sys.executable, "-c", code]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as wrapper:
        pid = int(wrapper.stdout.readline())
        assert is_running(pid)
        wrapper.kill()
    assert eventually(lambda: not is_running(pid))
