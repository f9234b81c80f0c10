"""`change.new_text()`, against what each real harness then leaves in the file."""

import json
import os
import random
import subprocess
from pathlib import Path

import pytest

from hook_bridge import BoundaryError, FileChange, patch
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, announce, drive, drivers_with
from live.rig.install import FOLDER
from live.steps import BARE, install, native, noting_hook
from sdk import random_files
from support import bridge

pytestmark = pytest.mark.live

NOTE = """
for change in getattr(ctx.tool, "changes", ()):
    try:
        text = change.new_text()
    except ValueError:
        text = "not known"
    with open("foreseen", "a") as file:
        print(json.dumps([change.move_to or change.path, text]), file=file)
return defer()
"""
# The file, the old text and the new.
EDITS = {
    "part": ("one two\nthree\n", "two", "2 $& \\1 $$"),
    "lines": ("a\nb\nc\n", "a\nb\n", "x\n"),
    "crlf": ("a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz"),
    "crlf-new": ("a\r\nb\r\nc\r\n", "b", "x\ny"),
    "bom": ("\ufeffa\nb\n", "b", "x"),
    "bom-first": ("\ufeffa\nb\n", "a", "x"),
    "unended": ("a\nb", "b", "x"),
    "suffix": ("xa\n  b\n", "a\n", "c\n"),
    "indented": ("x\n  b\n", "b\n", "c\n"),
    "spaces": ("a\nb\n", "a", "x  \ny  "),
}
# On these the harnesses differ from each other, in white space only.
DISPUTED = {
    "mixed": ("a\nb\r\nc\nd\n", "c", "x\ny"),
    "unended-lines": ("a\nb", "a\n", "x\n"),
    "removal": ("a\nb\nc\n", "b", ""),
    "removal-part": ("a\nb x\nc\n", " x", ""),
}
REPLACE_ALL = {
    "claude-code": ("Edit", "file_path old_string new_string replace_all"),
    "gemini-cli": ("replace", "file_path old_string new_string allow_multiple instruction"),
    "opencode": ("edit", "filePath oldString newString replaceAll"),
    "qwen-code": ("edit", "file_path old_string new_string replace_all"),
}
# The file, and a patch's lines about it.
PATCHES = {
    "anchor": ("a\ndef f():\na\n", "@@ def f():\n-a\n+b"),
    "end": ("b\na\n", "@@\n-a\n+c\n*** End of File"),
    "chunks": ("a\nb\nc\nd\n", "@@\n a\n-b\n+x\n@@\n c\n+y\n d"),
    "loose": ("a  \nb\n", "@@\n-a\n+x"),
    "append": ("a\n", "@@\n+z"),
    "move": ("a\n", "*** Move to: moved\n@@\n-a\n+b"),
}


def foresee(harness, project, home, calls, env=BARE):
    noting_hook("note.py", NOTE, "ToolBeforeContext", "import json")
    install({"PreToolUse": [bridge("note.py")]}, harness)
    drive(harness, Scenario(project, home, calls, env=env))
    found = map(json.loads, (project / "foreseen").read_text().splitlines())
    return {Path(path).name: text for path, text in found}


def put(name, text):
    Path(name).write_bytes(text.encode())


def text_of(name):
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize("harness", HARNESSES)
def test_an_edit_leaves_the_text_that_was_foreseen(harness, project, home):
    cases = EDITS | DISPUTED
    calls = [{"kind": "write", "path": "written", "content": "x\ny\n"}]
    for name, (text, old, new) in cases.items():
        put(name, text)
        calls.append({"kind": "read", "path": name})
        calls.append({"kind": "edit", "path": name, "old": old, "new": new})
    if harness in REPLACE_ALL:
        tool, keys = REPLACE_ALL[harness]
        put("all", "a\nb\na\n")
        values = str(project / "all"), "a\n", "c\n", True, "edit"
        arguments = dict(zip(keys.split(), values, strict=False))
        calls += [{"kind": "read", "path": "all"}, native(tool, **arguments)]
    foreseen = foresee(harness, project, home, calls)
    assert {*foreseen} - {"all"} == {*cases, "written"}
    disputed = [*DISPUTED]
    if harness in drivers_with("EDITS_LITERALLY"):  # it adapts no line end to the file's
        assert text_of("crlf") == EDITS["crlf"][0], "it should refuse this edit"
        del foreseen["crlf"]
        disputed.append("crlf-new")
    for name in disputed:
        assert "".join(foreseen.pop(name).split()) == "".join(text_of(name).split())
    assert foreseen == {name: text_of(name) for name in foreseen}
    assert foreseen.get("all") == ("c\nb\nc\n" if harness in REPLACE_ALL else None)


@pytest.mark.parametrize(
    ("harness", "model", "key"),
    [(harness, *tool) for harness, tool in drivers_with("PATCH_TOOL").items()],
)
def test_a_patch_leaves_the_text_that_was_foreseen(harness, model, key, project, home):
    calls = []
    for name, (text, lines) in PATCHES.items():
        put(name, text)
        whole = f"*** Begin Patch\n*** Update File: {name}\n{lines}\n*** End Patch\n"
        calls.append(
            {"kind": "native", "name": "apply_patch", "input": {key: whole} if key else whole}
        )
    foreseen = foresee(harness, project, home, calls, env=BARE | model)
    written = {name: text_of(name) for name in {*PATCHES, "moved"} - {"move"}}
    if written["append"] != "a\nz\n":  # as on Cline, which inserts where the last chunk ended
        written["append"] = "not known"
    assert foreseen == written


def could_be_an_edit(change, before, foreseen, after):
    """A lone chunk whose text starts in mid-line is read as an edit: only white space may differ."""
    [edit, *others] = change.edits
    is_mid_line = edit.old in before and f"\n{edit.old}" not in f"\n{before}"
    is_close = foreseen is None or foreseen.split() == after.split()
    return is_mid_line and is_close and not (others or edit.anchor or edit.at_end)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MUTATION_ROUNDS", "1"))))
def test_random_patches_against_the_apply_patch_of_codex(seed, project, home):
    announce("codex")
    [codex] = FOLDER.glob("codex/node_modules/@openai/codex-*/vendor/*/bin/codex")
    (program := home / "apply_patch").symlink_to(codex)  # it acts on the name that it is run by
    rng, applied, wrong = random.Random(seed), 0, []
    for name in map(str, range(400)):
        text = random_files.make_update(rng, Path(name))
        before = text_of(name)
        change = FileChange(**patch.read(text, patch.Dialect())[0])
        try:
            foreseen = change.new_text()
        except BoundaryError:
            foreseen = None
        done = subprocess.run([program, text], env={"HOME": str(home)}, capture_output=True)
        if done.returncode == 0:  # what Codex refuses leaves no text to foresee
            applied += 1
            after = text_of(change.move_to or name)
            if foreseen != after and not could_be_an_edit(change, before, foreseen, after):
                wrong.append((before, text, after, foreseen))
    assert wrong == []
    assert applied > 200
