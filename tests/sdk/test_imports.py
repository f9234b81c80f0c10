"""The SDK's modules import one way, and only when they are needed."""

import ast
import graphlib
import inspect
import subprocess
import sys
from importlib import import_module

import grimp

import hook_bridge


def test_no_module_imports_itself_through_others_except_for_types():
    graph = grimp.build_graph("hook_bridge", exclude_type_checking_imports=True, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises on a circle
    assert order.index("hook_bridge.shell_analysis") < order.index("hook_bridge._generated.models")


def test_each_public_name_is_what_a_type_checker_takes_it_for():
    tree = ast.parse(inspect.getsource(hook_bridge))
    for_checkers = next(each for each in tree.body if isinstance(each, ast.If)).body
    sources = {name.name: each.module for each in for_checkers for name in each.names}
    assert sources.keys() == set(hook_bridge.__all__) <= set(dir(hook_bridge))
    for name, module in sources.items():
        assert getattr(hook_bridge, name) is getattr(import_module(module), name)


def test_pydantic_is_imported_with_the_first_public_name():
    code = "import sys, hook_bridge; print('pydantic' in sys.modules); from hook_bridge import *"
    printed = subprocess.check_output([sys.executable, "-c", f"{code}; print(deny('No.').reason)"])
    assert printed.split() == [b"False", b"No."]
