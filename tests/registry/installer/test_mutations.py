"""A damaged file is refused by name and left alone, or else edited and given back whole."""

import json
import re
import shutil
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.json_text import Document
from mutation import mutants, reshaped
from runner.harnesses.recorded.expect import stated
from support import bridge, declare, group, tree

NOISE = [*'{}[],:"\\/ \t\r\n\0\ufeff\u2028é#=.', "//", "/*", "*/", "/**/", "// c\r", "\r\n", "null", "1e999", "\\ud800", "[" * 200]  # fmt: skip
COMMENTED = '// top\n{\n  "a": [1, -2.5e3, /* in */ "x\\"//"], // end\r\n\t"b": {"c": null, "d": {}},\n  "e": [\n  ]\n}\n'

FILES = {name: (harness, sound) for harness, (name, sound) in stated("sound_file").items()}
TOML = """model = "m" # mine

[[hooks.PreToolUse]]
matcher = "Bash"
[[hooks.PreToolUse.hooks]]
type = "command"
command = './mine.sh'
timeout = 5

[[hooks.Stop]]
hooks = [{ type = "command", command = "./stop.sh" }]
"""


def words(text):
    return re.findall(r'"[^"\n]*"|\w+|\s+|.', text)


def damaged(value, count):
    yield from mutants([words(json.dumps(value, indent=2))], NOISE, count)
    yield from (json.dumps(each, indent=2) for each in reshaped(value, count))


def start_over(project, name, text):
    for each in project.iterdir():
        if each.name != ".git":
            shutil.rmtree(each) if each.is_dir() else each.unlink()
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode())


def succeeds(step, name):
    """Otherwise it must have named the file, and changed nothing."""
    before = tree(".")
    try:
        step()
    except registry.RegistryError as error:
        refusal = str(error)
    else:
        return True
    assert str(Path(name)) in refusal
    assert tree(".") == before
    return False


def without_comments(text):
    string_or_comment = r'(?s)("(?:[^"\\]|\\.)*")|//[^\r\n]*|/\*.*?\*/'
    bare = re.sub(string_or_comment, lambda found: found[1] or " ", text.removeprefix("\ufeff"))
    return json.loads(bare)


def test_json_text_agrees_with_json_before_and_after_an_edit():
    accepted = 0
    for text in mutants([COMMENTED, words(COMMENTED)], NOISE, 4000):
        try:
            expected = without_comments(text)
        except json.JSONDecodeError:
            with pytest.raises(json.JSONDecodeError):
                Document(text)
            continue
        document = Document(text)
        assert (document.root.value, str(document)) == (expected, text)
        if isinstance(expected, dict):
            accepted += 1
            added = document.add(document.root, [{"x": 1}], "new")
            assert without_comments(str(document)) == expected | {"new": [{"x": 1}]}, ascii(text)
            document.root.remove(added)
            assert without_comments(str(document)) == expected, ascii(text)
            while document.root.items:
                document.root.remove(document.root.items[accepted % len(document.root.items)])
                assert without_comments(str(document)) == document.root.value, ascii(text)
    assert accepted > 200


@pytest.mark.parametrize("name", FILES)
def test_a_harnesss_file(project, name):
    (harness, sound), outcomes = FILES[name], set()
    for text in damaged(sound, 25):
        print(ascii(text))
        start_over(project, name, text)
        declare({"PreToolUse": [bridge("guard.py")]}, [harness])
        outcomes.add(installed := succeeds(registry.install, name))
        if installed:
            hooks = without_comments(Path(name).read_bytes().decode())[CONFIGS[harness].events_key]
            assert ".agnos/launch" in json.dumps(hooks)
            assert registry.install().is_up_to_date
            registry.uninstall()
            assert Path(name).read_bytes().decode() == text
    assert outcomes == {True, False}


def test_a_toml_file(project):
    name, outcomes = ".codex/config.toml", set()
    for text in mutants([words(TOML), TOML.splitlines(keepends=True)], NOISE, 60):
        print(ascii(text))
        start_over(project, name, text)
        outcomes.add(imported := succeeds(lambda: registry.init(agents=["codex"]), name))
        if imported and succeeds(registry.install, name):
            assert Path(name).read_bytes().decode() == text
            for event in {each.event for each in registry.list_hooks()}:
                registry.remove_hooks(event)
            if succeeds(registry.install, name):
                assert registry.import_hooks().hooks == []
                assert registry.install().is_up_to_date
    assert outcomes == {True, False}


def test_the_registry(project):
    hooks = [
        bridge("guard.py", "Bash", timeout=5, onError="deny"),
        group("./a.sh", "Edit", timeout=5, agents=["codex", "gemini-cli"]),
    ]
    sound = {
        "agents": ["claude-code", "codex", "gemini-cli"],
        "hooks": {"PreToolUse": hooks},
        "hookBridge": {"work": {"record": True}},
    }
    outcomes = set()
    for text in damaged(sound, 50):
        print(ascii(text))
        start_over(project, "agnos.json", text)
        outcomes.add(installed := succeeds(registry.install, "agnos.json"))
        if installed:
            assert registry.install().is_up_to_date
            registry.uninstall()
            assert [each.name for each in project.iterdir() if each.name != ".git"] == [
                "agnos.json"
            ]
            assert Path("agnos.json").read_bytes().decode() == text
    assert outcomes == {True, False}
