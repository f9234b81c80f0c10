"""The SDK's modules import one way."""

import graphlib

import grimp


def test_no_module_imports_itself_through_others_except_for_types():
    graph = grimp.build_graph("hook_bridge", exclude_type_checking_imports=True, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises on a circle
    assert order.index("hook_bridge.shell_analysis") < order.index("hook_bridge._generated.models")
