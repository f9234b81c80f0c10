"""`touches`, `expand`, `protectedFiles` and `newText` give what the Python SDK's give."""

import random

import pytest

import hook_bridge as hb
from hook_bridge import patch, wire
from hook_bridge._generated.protected_files import MOVED_BY, NAMED_BY
from hook_bridge.globs import any_match
from sdk import random_files
from sdk.shared_cases import NEW_TEXT, TOUCHES, change_of, lay_out
from sdk_ts.probe import evaluate

pytestmark = pytest.mark.usefixtures("node_project")
TOUCH = """
    Object.defineProperty(process, "platform", { value: given.platform ?? process.platform });
    const { tool } = toolBefore(fileRead("a"), { cwd: given.root });
    return given.cases.map(([globs, path]) => tool.touches(...globs, { among: [path] }));
"""
NEW = """
    return toolBefore({ kind: "file_write", changes: given }).tool.changes.map((each) => {
      try { return { text: each.newText() } } catch (error) { return { error: String(error) } }
    });
"""


@pytest.mark.parametrize("group", TOUCHES, ids=lambda group: group["name"])
def test_the_shared_cases_of_touches(group, tmp_path, monkeypatch):
    root, cases = lay_out(group, tmp_path / "top")
    monkeypatch.setenv("HOME", str(tmp_path / "top/home"))
    given = {"root": root, "cases": cases, "platform": group.get("platform", "linux")}
    found = evaluate(TOUCH, given)
    assert [case for case, each in zip(cases, found, strict=True) if each != case[2]] == []


@pytest.mark.long
def test_random_globs_match_and_expand_as_in_python(tmp_path):
    rng, top = random.Random(0), tmp_path / "top"
    paths = random_files.make_tree(rng, top)
    globs = [rng.choice(["", "gone/", "**/"]) + random_files.glob(rng) for _ in range(200)]
    cases = [(random_files.gitignore(rng), rng.choice(paths + globs)) for _ in range(3000)]
    wanted = [any_match(lines, [path], str(top)) for lines, path in cases]
    found = evaluate(TOUCH, {"root": str(top), "cases": cases})
    assert [c for c, *both in zip(cases, found, wanted, strict=True) if both[0] != both[1]] == []
    assert sum(wanted) > 300
    globs = [f"{top}/{each}" for each in globs]
    assert evaluate("return given.map(expand)", globs) == list(map(hb.expand, globs))


def test_expand_stops_at_its_limit(tmp_path):
    (top := tmp_path / "top").mkdir()
    for number in range(10_050):
        (top / str(number)).touch()
    found = evaluate("return expand(given)", f"{top}/*")
    assert (found[0], len(found)) == (f"{top}/*", len(hb.expand(f"{top}/*")))


def test_globs_start_at_the_projects_root_and_need_no_python():
    ctx = hb.tool_before(hb.shell("cp a b"), cwd="/p/db", project_dir="/p")
    body = """
        process.env.PATH = "";
        const { tool } = wire.readContext(given);
        return [tool.touches("x", "/db/a"), tool.touches(["/a"]), tool.touches("a", { among: tool.writes })];
    """
    assert evaluate(body, wire.encode_context(ctx)) == [True, False, False]


def test_the_protected_files_are_pythons(monkeypatch):
    assert evaluate("return protectedFiles()") == list(hb.PROTECTED_FILES)
    for number, name in enumerate([*dict(MOVED_BY), *NAMED_BY, "XDG_RUNTIME_DIR"]):
        monkeypatch.setenv(name, f"{'~' * (number % 2)}/[{name}]/")
    assert evaluate("return protectedFiles()") == list(hb.protected_files())


def test_the_shared_cases_of_new_text(tmp_path):
    changes = [change_of(case, tmp_path / str(number)) for number, case in enumerate(NEW_TEXT)]
    for case, found in zip(NEW_TEXT, evaluate(NEW, changes), strict=True):
        if "text" in case:
            assert found == {"text": case["text"]}, case["name"]
        else:
            assert found["error"].startswith("BoundaryError"), case["name"]
            assert case["refused"] in found["error"]


def test_random_patches_leave_the_text_that_python_foresees(project):
    def in_python(change):
        try:
            return hb.FileChange(**change).new_text()
        except hb.BoundaryError:
            return None

    rng = random.Random(0)
    patches = [random_files.make_update(rng, project / str(number)) for number in range(1000)]
    changes = [patch.read(each, patch.Dialect())[0] for each in patches]
    assert [each.get("text") for each in evaluate(NEW, changes)] == list(map(in_python, changes))
