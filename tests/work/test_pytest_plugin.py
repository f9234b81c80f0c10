"""The pytest plugin."""

import subprocess
import sys

import pytest

from hook_bridge_work import Ledger
from support import write

pytestmark = pytest.mark.usefixtures("project")
PLUGIN = ["-p", "hook_bridge_work.pytest_plugin"]
TESTS = """
    from hook_bridge_work import step
    def test_good():
        with step("inside"):
            pass
    def test_bad():
        assert "private" == "output"
"""


def run(*arguments, tests=TESTS):
    write("test_it.py", tests)
    done = subprocess.run([sys.executable, "-m", "pytest", *arguments], capture_output=True)
    with Ledger() as ledger:
        return done.returncode, ledger.refresh().steps()[::-1]


def test_it_is_not_even_imported_unless_asked_for():
    tests = "import sys\ndef test_it(): assert not [m for m in sys.modules if 'hook_bridge' in m]"
    assert run(tests=tests) == (0, [])


def test_a_run_is_one_step_that_the_tests_work_joins():
    write("conftest.py", 'pytest_plugins = ["hook_bridge_work.pytest_plugin"]')
    code, (whole, inside) = run("-k", "good")
    assert (code, whole.status, whole.command) == (0, "complete", "pytest -k good")
    assert (whole.work_class, whole.role) == ("test_execute", "Runtime Executor")
    assert inside.parent == whole.id


@pytest.mark.parametrize("workers", ["0", "2"])
@pytest.mark.long
def test_each_test_once(workers):
    code, (whole, *rest) = run(*PLUGIN, "--work-each-test", "--work-role=QA", "-n", workers)
    assert (code, whole.status, whole.error, whole.exit_code) == (1, "failed", "1 failed", 1)
    assert {(each.session, each.role) for each in rest} == {(whole.session, "QA")}
    inside, bad, good = sorted(rest, key=lambda each: each.name)
    assert (bad.name, bad.error, bad.parent) == ("test_it.py::test_bad", "failed in call", whole.id)
    assert (good.status, inside.parent) == ("complete", good.id)


def test_collecting_is_no_work():
    assert run(*PLUGIN, "--collect-only") == (0, [])
