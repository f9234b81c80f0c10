"""Records a pytest run. Opt in with `-p hook_bridge_work.pytest_plugin`.

It has no `pytest11` entry point, by which every pytest in the environment would import it.
"""

from collections.abc import Generator
from contextlib import ExitStack

import pytest

from hook_bridge_work.entry_points.active import ActiveWork
from hook_bridge_work.entry_points.nesting import current
from hook_bridge_work.entry_points.scopes import Scope, step
from hook_bridge_work.entry_points.starting import start_command

_CLASS = "test_execute"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("hook-bridge")
    group.addoption("--work-role", help="Whose work the run is, in the ledger.")
    group.addoption("--work-each-test", action="store_true", help="Record a step for each test.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("collectonly"):
        return
    if not hasattr(config, "workerinput"):  # xdist's workers join the run by their environment
        config.pluginmanager.register(_Run(config))
    if config.getoption("work_each_test"):
        config.pluginmanager.register(_EachTest())


class _Run:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._work: ActiveWork | None = None

    @pytest.hookimpl(tryfirst=True)  # before xdist starts its workers
    def pytest_sessionstart(self) -> None:
        words = ["pytest", *map(str, self._config.invocation_params.args)]
        role = self._config.getoption("work_role")
        stack = ExitStack()
        self._work = stack.enter_context(Scope(lambda _: start_command(words, role=role), None))
        self._config.add_cleanup(stack.close)
        stack.callback(self._work.fail, "pytest did not get to run the tests")

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        code, failed = int(session.exitstatus), session.testsfailed
        if self._work and code == 0:
            self._work.complete(exit_code=0)
        elif self._work:
            self._work.fail(f"{failed} failed" if failed else f"exit code {code}", exit_code=code)


class _EachTest:
    def __init__(self) -> None:
        self._running: dict[str, ActiveWork] = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        role = run.role if (run := current()) else None
        with step(item.nodeid, role=role, work_class=_CLASS) as self._running[item.nodeid]:
            try:
                return (yield)
            finally:
                del self._running[item.nodeid]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and (work := self._running.get(report.nodeid)):
            work.fail(f"failed in {report.when}")  # its report would quote values and output
