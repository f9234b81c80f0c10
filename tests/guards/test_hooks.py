"""The hooks guard, on declared hooks and their modules, and on tools other than a shell."""

import os

import pytest

from guards.disk_rig import disk_in
from guards.guard_cases import stopped_by
from hook_bridge import PROTECTED_FILES, file_read, file_write, mcp

CODE = ["hooks.code"]


@pytest.fixture
def disk(tmp_path):
    return disk_in(tmp_path, "hooks")


def declaring(*files):
    return {"options": {"declared": list(map(str, files))}}


def test_every_protected_file_is_guarded_and_may_be_read():
    for pattern in PROTECTED_FILES:
        path = pattern.replace("*", "x").replace("~", "/home/dev")
        assert len(stopped_by(file_write(path, "x"), "hooks")) == 1, pattern
        assert stopped_by(file_read(path), "hooks") == [], pattern


@pytest.mark.parametrize(
    ("call", "rules"),
    [
        (file_write("hooks/guard.py", "b", old="a"), CODE),
        (file_write("hooks/guard.py", move_to="old.py"), CODE),
        (mcp("fs", "edit_file", {"path": "hooks/guard.py"}), CODE),
        (mcp("fs", "read_file", {"path": "hooks/guard.py"}), []),
        (file_write("hooks/useAuth.ts", "x"), []),
        ("rm -rf hooks", CODE),
        ("rm hooks/*.py", CODE),
        ("chmod -x hooks/guard.py", CODE),
        ('echo > "$ROOT/hooks/guard.py"', CODE),
        ("rm -rf hooks/__pycache__ hooks/*.ts", []),
        ("python hooks/guard.py && pytest hooks && ruff format . && git add hooks", []),
    ],
)
def test_a_declared_hook(call, rules):
    assert stopped_by(call, "hooks", **declaring("/home/dev/project/hooks/guard.py")) == rules


def test_the_modules_of_a_python_hook(disk):
    text = "\ufeffimport json, helper as h\r\nfrom lib import (\r\n  a,  # why\r\n  b,\r\n)\r\n"
    declared = declaring(disk.put("hooks/guard.py", text))
    disk.put("hooks/helper.py", "import guard\nif True: import deep")
    disk.put("hooks/lib/b.py", "from .c import name")
    for name in ("helper", "deep", "lib/__init__", "lib/a", "lib/b", "lib/c", "json"):
        assert disk.stops(file_write(f"hooks/{name}.py", "x"), **declared) == CODE, name
    for name in ("hooks/other.py", "hooks/lib/d.py", "src/helper.py"):
        assert disk.stops(file_write(name, "x"), **declared) == [], name
    assert disk.stops("rm -rf hooks/lib", **declared) == CODE


def test_the_modules_of_a_javascript_hook(disk):
    text = 'import {a} from "./a.js"\nconst b = require("../shared")\nimport "left-pad"'
    declared = declaring(disk.put("hooks/guard.ts", text))
    disk.put("hooks/a.ts", "export * from './deep'")
    for name in ("hooks/a.ts", "hooks/deep.ts", "shared/index.js"):
        assert disk.stops(file_write(name, "x"), **declared) == CODE, name
    assert disk.stops(file_write("hooks/useAuth.ts", "x"), **declared) == []


def test_a_module_that_is_a_fifo_is_not_read(disk):
    declared = declaring(disk.put("guard.py", "import pipe"))
    os.mkfifo(disk.project / "pipe.py")
    assert disk.stops(file_write("pipe.py", "x"), **declared) == CODE


def test_a_folder_or_glob_counts_only_if_it_holds_a_protected_file(disk):
    disk.put(".github/workflows/ci.yml")
    assert disk.stops("rm -rf .github && find . -name '*.json' -delete") == []
    disk.put(".github/hooks/a.json")
    disk.put("agnos.json")
    assert disk.stops("rm -rf .github") == ["hooks.settings"]
    assert "hooks.policy" in disk.stops("find . -name '*.json' -delete")


def test_a_symlink_does_not_hide_the_policy(disk):
    (disk.project / "notes.txt").symlink_to(disk.put("agnos.json"))
    assert disk.stops(file_write("notes.txt", "x")) == ["hooks.policy"]


VSCODE = ".vscode/settings.json"


@pytest.mark.parametrize(
    ("call", "is_stopped"),
    [
        (file_write(VSCODE, '{"chat.useHooks": false}'), True),
        (file_write(VSCODE, "false", old="true"), True),
        (file_write(VSCODE, '{"chat.useHooks": true, "chat.use\\u0048ooks": false}'), True),
        (file_write("a.code-workspace", '{"settings": {"chat.useHooks": false}}'), True),
        (file_write("off.json", move_to=VSCODE), True),
        (mcp("fs", "write_file", {"path": VSCODE, "content": '{"chat.useHooks": false}'}), True),
        (f"echo '{{\"chat.useHooks\": false}}' > {VSCODE}", True),
        (f"sed -i '/useHooks/s/true/false/' {VSCODE}", True),
        (f"cp off.json {VSCODE}", True),
        (file_write(VSCODE, '"editor.tabSize": 4', old='"editor.tabSize": 2'), False),
        (file_write(VSCODE, '{"chat.useHooks":true, // "chat.useHooks": false\n}'), False),
        (file_write("notes.md", '"chat.useHooks": false'), False),
        (f"sed -i s/2/4/ {VSCODE}", False),
        (f"grep useHooks {VSCODE}", False),
    ],
)
def test_only_the_hook_settings_of_vs_code_are_guarded(disk, call, is_stopped):
    disk.put(VSCODE, '{"chat.useHooks": true, "editor.tabSize": 2}')
    disk.put("off.json", '{"chat.useHooks": false}')
    assert disk.stops(call) == ["hooks.settings"] * is_stopped
