"""All that the registry's code knows of one harness is in that harness's module of quirks."""

import ast
from pathlib import Path

import hook_bridge_registry
from hook_bridge_registry.checks import quirks
from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_runner.harnesses import ADAPTERS

PACKAGE, FOLDER = Path(hook_bridge_registry.__file__).parent, Path(quirks.__file__).parent


def test_each_module_is_the_quirks_of_one_harness():
    found = {each: quirks.of(each) for each in ADAPTERS}
    assert all(isinstance(each, Quirks) for each in found.values())
    with_quirks = {name.replace("-", "_") for name, each in found.items() if each != Quirks()}
    assert with_quirks == {path.stem for path in FOLDER.glob("*.py")} - {"__init__"}


def test_no_other_module_names_a_harness_but_for_the_default_protocol():
    named = [
        (path.name, node.value)
        for path in PACKAGE.rglob("*.py")
        if path.parent not in (FOLDER, PACKAGE / "_generated")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and node.value in ADAPTERS
    ]
    assert named == [("declaration.py", "claude-code")]
