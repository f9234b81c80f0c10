"""The code has the shape that CONTEXT.md draws. import-linter checks its layers."""

import re
import tomllib
from graphlib import TopologicalSorter

import grimp

from support import ROOT

PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"][
    "root_packages"
]


def test_no_modules_import_each_other_in_a_circle_but_for_types():
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=True, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # or CycleError


def test_every_path_in_the_drawings_exists():
    drawings = re.findall(r"(?s)```\n(.*?)```", (ROOT / "CONTEXT.md").read_text())
    names = [name for each in drawings for name in re.findall(r"[\w/]+/[\w.]*", each)]
    found = (name for name in names if list(ROOT.glob(f"packages/*/src/*/{name.rstrip('/')}*")))
    assert names
    assert set(names) - set(found) == set()
