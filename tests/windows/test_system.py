"""What the runner needs from Windows. The parts that only make text are tested everywhere."""

import os
import threading
import time
from pathlib import Path

import pytest

from hook_bridge_runner.system import folders, windows_programs
from hook_bridge_runner.system.locks import Lock
from support import write

CMD = r'"C:\Windows\System32\cmd.exe" /d /e:on /v:off /s /c '


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", r"C:\Windows")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "none"))
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", str(tmp_path / "cmd")]))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cmd"


def test_a_bare_name_is_found_only_on_the_path(on_path):
    write("tool.exe", "")
    assert windows_programs.find("tool") is None
    assert windows_programs.find("./tool") == os.path.abspath("tool.exe")
    write(on_path / "tool", "")  # npm puts a shell script beside its batch file
    batch = write(on_path / "tool.cmd", "")
    assert windows_programs.find("tool") == batch


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("--to=a", '"--to=a"'),
        ("a&b", '"a&b"'),
        ('a"&b', '"a""&b"'),
        ("a b\\", '"a b\\\\"'),
        ("%OS%", '"%%cd:~,%OS%%cd:~,%"'),
        ("", '""'),
    ],
)
def test_an_argument_of_a_batch_file_stays_text(on_path, word, quoted):
    assert windows_programs.command_line(["a.CMD", word]) == f'{CMD}"a.CMD {quoted}"'


def test_a_line_break_is_refused_there():
    with pytest.raises(OSError, match="line break"):
        windows_programs.command_line(["a.bat", "a\nb"])


def test_only_a_command_that_needs_a_shell_gets_one(on_path):
    node = write(on_path / "node.exe", "")
    assert windows_programs.for_hook("node 'a b' c\\d", "") == f'{node} "a b" c\\d'
    assert windows_programs.for_hook("node a && node b", "") == f'{CMD}"node a && node b"'
    write(on_path / "git.exe", "")
    bash = write(on_path.parent / "bin/bash.exe", "")
    for command in ["node $A", "node *.js", "node ~/a", "A=1 node", "./a.sh", "node a #b"]:
        assert windows_programs.for_hook(command, "") == f'"{bash}" -c "{command}"'
    assert windows_programs.for_hook('a "\\"', "") == f'"{bash}" -c "a \\"\\\\\\""'


def test_a_lock_keeps_others_out_until_it_is_released(tmp_path):
    with Lock(path := str(tmp_path / "lock")), pytest.raises(TimeoutError):
        Lock(path, time.monotonic() + 0.05)
    Lock(path, time.monotonic()).release()


def test_a_file_is_replaced_once_its_reader_has_closed_it(tmp_path):
    reader = open(path := write(tmp_path / "file", "old"))  # noqa: SIM115
    (closing := threading.Timer(0.1, reader.close)).start()
    folders.replace(path, b"new\n")
    closing.join()
    assert folders.read(path) == b"new\n"


@pytest.mark.windows_only
def test_our_folders_are_windows_own(home, monkeypatch):
    assert Path(folders.state()) == home / "AppData/Local/hook-bridge/state"
    assert Path(folders.cache()) == home / "AppData/Local/hook-bridge/cache"
    assert Path(folders.config()) == home / "AppData/Roaming/hook-bridge"
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "moved"))
    assert Path(folders.state()) == home / "moved/hook-bridge"


@pytest.mark.windows_only
def test_a_registry_and_a_ledger_of_the_first_release_stay_where_they_are(home):
    write(home / ".local/state/hook-bridge/runner", "")
    write(home / ".config/hook-bridge/other", "")
    assert all(
        Path(e).is_relative_to(home / "AppData")
        for e in (folders.config(), folders.state("ledger"))
    )
    registry = write(home / ".config/hook-bridge/agnos.json", "{}")
    (ledger := home / ".local/state/hook-bridge/ledger").mkdir()
    assert (folders.config("agnos.json"), folders.state("ledger")) == (registry, str(ledger))
    assert Path(folders.state("pauses")) == home / "AppData/Local/hook-bridge/state/pauses"
