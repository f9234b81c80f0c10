"""The live tests' shared server, their choice of harnesses, and the report on new releases."""

import os
import re

import pytest

from live.rig import common, drive
from live.rig.changes import changes
from live.rig.install import CONTRACT, HARNESSES
from support import read_json

CHOSEN = os.environ.get("TEST_ONLY", "").split()
"""The harnesses to run, if not all. `-k` cannot tell `pi` from `copilot-cli`."""
FORKS = {each for each in HARNESSES if "fork_of" in read_json(CONTRACT / each / "mapping.json")}
AS_ITS_PARENT = re.compile(
    r"test_(doctor|journey|new_text|results|runner)\.py|test_keep_going_ends|test_the_users_and"
    r"|test_a_filter_that_cannot_run|test_the_project_is_guarded.*-user"
)
"""The tests of what a fork shares with its parent. They run on it only if it is chosen."""


def pytest_collection_modifyitems(config, items):
    def is_left_out(item):
        harness = hasattr(item, "callspec") and item.callspec.params.get("harness")
        if CHOSEN:
            return harness and harness not in CHOSEN
        return harness in FORKS and AS_ITS_PARENT.search(item.nodeid)

    config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
    items[:] = [each for each in items if not is_left_out(each)]


@pytest.fixture(autouse=True)
def only_chosen_harnesses(record_property, monkeypatch):
    """Also notes which harness a test runs, since some have no parameter that says."""

    def before_a_run(harness):
        if CHOSEN and harness not in CHOSEN:
            pytest.skip(f"runs {harness}")
        record_property("harness", harness)

    monkeypatch.setattr(drive, "BEFORE_A_RUN", [before_a_run])


@pytest.fixture(autouse=True)
def shared_server(request, shared_runtime, monkeypatch):
    """One warm server for all runs: starting one costs more than starting most harnesses."""
    if "etc" not in request.fixturenames:  # a server keeps to its own mount namespace
        monkeypatch.setitem(common.EVERY_RUN, "XDG_RUNTIME_DIR", str(shared_runtime))


def pytest_terminal_summary(terminalreporter):
    if "TEST_HARNESSES" in os.environ:
        reports = [each for found in terminalreporter.stats.values() for each in found]
        terminalreporter.section("what changed, by harness")
        for line in changes(reports):
            terminalreporter.line(line)
