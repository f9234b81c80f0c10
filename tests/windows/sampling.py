"""A pytest plugin: of the tests that start a process, only the first of each file runs.

Under Wine a process costs as much as a hundred tests that need none. Of a test with very many
cases, an even spread runs.
"""

import itertools
import math
import subprocess

import pytest

REASON = "it starts a process, as an earlier test of its file did, or starts many; `--all` runs it"

_MOST_PROCESSES = 8
_MOST_CASES = 10
_SLOW = (
    *(f"tests/registry/installer/test_{each}.py" for each in ("git_life", "install", "mutations")),
)

_first = {}
_left_out = set()


def _function(item):
    return item.nodeid.partition("[")[0]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    tests = [list(cases) for _, cases in itertools.groupby(items, _function)]
    kept = [each for cases in tests for each in cases[:: math.ceil(len(cases) / _MOST_CASES)]]
    config.hook.pytest_deselected(items=list({*items} - {*kept}))
    items[:] = kept


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A test's other cases would only get as far as the same process."""
    if item.nodeid.startswith(_SLOW):
        pytest.skip("it writes many files, which is slow under Wine; `--all` runs it")
    if _function(item) in _left_out:
        pytest.skip(REASON)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    start, started = subprocess.Popen.__init__, itertools.count(1)

    def start_if_first(*arguments, **options):
        if _first.setdefault(item.path, item) is not item or next(started) > _MOST_PROCESSES:
            _left_out.add(_function(item))
            pytest.skip(REASON)
        start(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", start_if_first)
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """The code under test may have caught the skip, or met it in another thread."""
    report = yield
    if _function(item) in _left_out and report.when != "teardown":
        report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1], REASON)
    return report
