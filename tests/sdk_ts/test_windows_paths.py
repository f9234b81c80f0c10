"""A Windows path is spelled as the Python SDK spells it."""

import random

import pytest

import hook_bridge as hb
from sdk.shared_cases import PATHS
from sdk_ts.probe import evaluate

pytestmark = pytest.mark.usefixtures("node_project")


def test_the_shared_cases_and_random_paths():
    cases = [(path, group["cwd"], spelled) for group in PATHS for path, spelled in group["cases"]]
    rng = random.Random(0)
    pieces = [
        "\\",
        "/",
        "c",
        "C:",
        "d:",
        ".",
        "..",
        " ",
        "?",
        "UNC",
        "~",
        "%TEMP%",
        "::$DATA",
        "users",
    ]
    for _ in range(3000):
        path, cwd = "".join(rng.choices(pieces, k=rng.randrange(7))), rng.choice(PATHS)["cwd"]
        cases.append((path, cwd, hb.absolute_path(path, cwd)))
    found = evaluate("return given.map(([path, cwd]) => absolutePath(path, cwd))", cases)
    assert [(c, each) for c, each in zip(cases, found, strict=True) if each != c[2]] == []


def test_a_context_and_its_call_are_located():
    body = """
        const { cwd, project_dir, tool } = toolBefore(fileRead("..\\\\.env"), given);
        return [cwd, project_dir, tool.cwd, tool.path, tool.touches("/.env", { among: [tool.path] })];
    """
    found = evaluate(body, {"cwd": "c:\\app\\src", "project_dir": "/c:/app"})
    assert found == ["C:/app/src", "C:/app", "C:/app/src", "C:/app/.env", True]


@pytest.mark.parametrize(("cwd", "own"), [("//usr/q", ""), ("/p", "/c:/a"), (r"\\server\a", "b")])
def test_both_agree_on_which_folder_is_windows(cwd, own):
    body = """
        const ctx = toolBefore(shell("ls", { cwd: given.own }), { cwd: given.cwd });
        return [ctx.cwd, ctx.tool.cwd];
    """
    ctx = hb.tool_before(hb.shell("ls", cwd=own), cwd=cwd)
    assert evaluate(body, {"cwd": cwd, "own": own}) == [ctx.cwd, ctx.tool.cwd]


def test_a_tilde_is_read_alike_in_a_posix_folder():
    paths = ["~", "~/a", "~/../a", "~a", "./~/a", "a/~"]
    found = evaluate('return given.map((path) => absolutePath(path, "/p"))', paths)
    assert found == [hb.absolute_path(each, "/p") for each in paths]
