"""The live tests' shared server, their choice of harnesses, and the report on new releases."""

import os

import pytest

from live.rig import common, drive
from live.rig.changes import changes

CHOSEN = os.environ.get("TEST_ONLY", "").split()
"""The harnesses to run, if not all. `-k` cannot tell `pi` from `copilot-cli`."""


def pytest_collection_modifyitems(config, items):
    def is_for_another(item):
        harness = hasattr(item, "callspec") and item.callspec.params.get("harness")
        return CHOSEN and harness and harness not in CHOSEN

    config.hook.pytest_deselected(items=list(filter(is_for_another, items)))
    items[:] = [each for each in items if not is_for_another(each)]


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
