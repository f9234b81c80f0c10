import pytest
from tested_commits import TESTS, guard, note_tests

from hook_bridge import file_read, file_write, shell, tool_after, tool_before

COMMIT = shell("git add -A && git commit -m \"$(cat <<'E'\nMend it\nE\n)\"")


def state_after(command=TESTS, **result):
    note_tests.dispatch(ctx := tool_after(shell(command), **result))
    return ctx.state


def judge(state, *tools):
    for tool in tools:
        verdict = guard.dispatch(ctx := tool_before(tool, state=state))
        state = ctx.state
    return verdict


def test_a_commit_passes_after_the_tests_and_any_reading():
    assert judge(state_after(exit_code=0), file_read("a"), shell("git diff"), COMMIT).is_defer


@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({}, "has not run"),
        (state_after(exit_code=1), "failed"),
        (state_after(harness="some-harness"), "no result that some-harness shows"),
        (state_after(f"{TESTS} | tail", exit_code=0), "has not run"),
    ],
)
def test_only_a_known_pass_counts(state, why):
    assert why in judge(state, COMMIT).reason


@pytest.mark.parametrize(
    "calls",
    [
        [file_write("a.py", "x"), COMMIT],
        [shell("sed -i s/a/b/ a.py"), COMMIT],
        [shell("echo x >a.py && git commit -am x")],
    ],
)
def test_an_edit_needs_new_tests(calls):
    assert "since the last edit" in judge(state_after(exit_code=0), *calls).reason
