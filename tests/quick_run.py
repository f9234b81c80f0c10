"""A pytest plugin for a quick run, which leaves out the tests that are marked `long`.

Of a test with several cases it keeps one, if the test works in a project: such a case starts
processes, and costs as much as a hundred others. Which case differs from test to test.
"""

from collections import defaultdict
from zlib import crc32

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    cases, left_out = defaultdict(list), set()
    for item in items:
        if item.get_closest_marker("long"):
            left_out.add(item)
        elif {"project", "root", "etc"} & {*item.fixturenames}:
            cases[item.nodeid.partition("[")[0]].append(item)
    for name, each in cases.items():
        del each[crc32(name.encode()) % len(each)]
        left_out.update(each)
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [each for each in items if each not in left_out]
