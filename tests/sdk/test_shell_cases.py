"""The model-labelled cases in cases/, which docs/shell.md describes. They are never run."""

import json
from pathlib import Path

import pytest

from hook_bridge.shell_analysis import analyse

# Labelled as reads, but each can run or write something, or has forms that do and look alike.
UNPROVEN = ("ldd ", "uv tree", "cargo tree", "cargo metadata", "git merge-tree ", "keytool -list ")
UNPROVEN += ("pdftotext ", "bundle list", "ccache -s")


def load(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("name", ["shell", "everyday"])
def test_programs_reads_and_classes(name):
    for case in load(name):
        command, analysis = case["command"], analyse(case["command"], "/p")
        programs = sorted({each.program for each in analysis.commands if each.program})
        assert programs == case["programs"], command
        assert analysis.is_read_only == (case["read_only"] and not command.startswith(UNPROVEN)), (
            command
        )
        if "class" in case and not case["read_only"]:
            assert analysis.works == (case["class"],), command


@pytest.mark.parametrize("case", load("shell-syntax"), ids=lambda case: case["note"])
def test_awkward_syntax_hides_no_command(case):
    lines = [" ".join([each.program, *each.args]) for each in analyse(case["command"]).commands]
    assert any(line.startswith(case["must_find"]) for line in lines)
