import pytest
from until_tests_pass import note_changes, until_tests_pass

from hook_bridge import file_read, file_write, shell, stop, tool_after


def turn(folder, tool, **fields):
    note_changes.dispatch(ctx := tool_after(tool))
    return until_tests_pass.dispatch(stop(cwd=str(folder), state=ctx.state, **fields))


def test_keeps_going_with_the_failure(tmp_path):
    (tmp_path / "test_a.py").write_text("def test_sum(): assert 1 + 1 == 3")
    assert "test_sum" in turn(tmp_path, file_write("a.py")).reason


@pytest.mark.parametrize("source", ["def test_sum(): assert 1 + 1 == 2", "# no tests yet"])
def test_lets_the_agent_stop(source, tmp_path):
    (tmp_path / "test_a.py").write_text(source)
    assert turn(tmp_path, file_write("a.py")).is_defer


@pytest.mark.parametrize("tool", [file_read("a.py"), shell("git diff")])
def test_a_turn_that_changed_nothing_is_tested_only_if_it_was_sent_back(tool, tmp_path):
    (tmp_path / "test_a.py").write_text("def test_sum(): assert 1 + 1 == 3")
    assert turn(tmp_path, tool).is_defer
    assert turn(tmp_path, tool, continued=True).is_keep_going
