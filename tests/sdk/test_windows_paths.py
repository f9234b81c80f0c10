"""A call from a Windows folder is read by Windows' rules, on any host."""

import ntpath
import random

import pytest

import hook_bridge as hb
from hook_bridge import wire
from sdk.shared_cases import PATHS

PROJECT = "C:\\Users\\dev\\project"


@pytest.fixture(autouse=True)
def usual_folders(monkeypatch):
    monkeypatch.setenv("USERPROFILE", "C:\\Users\\dev")
    for name in ("TEMP", "APPDATA", "WINDIR"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("group", PATHS, ids=lambda group: group["name"])
def test_the_shared_cases(group):
    for written, spelled in group["cases"]:
        assert hb.absolute_path(written, group["cwd"]) == spelled
        assert hb.absolute_path(spelled, group["cwd"]) == spelled


def test_plain_paths_agree_with_ntpath():
    rng = random.Random(0)
    for _ in range(2000):
        start = rng.choice(["", "C:", "C:\\", "D:/", "\\", "\\\\server\\share\\"])
        names = rng.choices(["ab", "c d", ".", "..", ".e"], k=rng.randrange(1, 5))
        path = start + rng.choice("\\/").join(names)
        theirs = ntpath.normpath(ntpath.join(PROJECT, path)).replace("\\", "/")
        assert hb.absolute_path(path, PROJECT).rstrip("/") == theirs.rstrip("/"), path


@pytest.mark.parametrize(
    "tool",
    [
        hb.file_read("..\\.env"),
        hb.file_write("c:\\users\\dev\\project\\.env."),
        hb.file_write("a", move_to="/c/Users/dev/project/.env"),
        hb.search("KEY", path="..", glob=".env"),
        hb.web_fetch("file:///C:/Users/dev/project/.env"),
        hb.mcp("files", "read_file", {"path": "~/project/.env"}),
    ],
    ids=lambda tool: tool.kind,
)
def test_a_hook_written_for_linux_holds(tool):
    made = hb.tool_before(tool, cwd=f"{PROJECT}\\src", project_dir="/c:/Users/dev/project")
    for ctx in (made, hb.decode_context(wire.encode_context(made))):
        assert (ctx.cwd, ctx.project_dir) == ("C:/Users/dev/project/src", "C:/Users/dev/project")
        assert f"{ctx.project_dir}/.env" in ctx.tool.paths
        assert ctx.tool.touches("/.env")


def test_the_environment_says_where_windows_folders_are(monkeypatch):
    monkeypatch.setenv("USERPROFILE", "D:\\Home\\me")
    monkeypatch.setenv("TEMP", "E:\\Scratch\\")
    assert hb.absolute_path("%APPDATA%", PROJECT) == "D:/Home/me/AppData/Roaming"
    assert hb.absolute_path("%TEMP%\\a", PROJECT) == "E:/Scratch/a"
    assert hb.tool_before(hb.file_read("d:\\home\\me\\.ssh"), cwd=PROJECT).tool.touches("~/.ssh")


def test_on_another_host_the_home_is_the_one_that_holds_the_folder(monkeypatch):
    monkeypatch.delenv("USERPROFILE")
    assert hb.absolute_path("~", "E:\\Users\\Ann Lee\\app") == "E:/Users/Ann Lee"
