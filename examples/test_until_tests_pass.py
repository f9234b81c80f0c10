import pytest
from until_tests_pass import until_tests_pass

from hook_bridge import stop


def test_keeps_going_with_the_failure(tmp_path):
    (tmp_path / "test_a.py").write_text("def test_sum(): assert 1 + 1 == 3")
    assert "test_sum" in until_tests_pass.dispatch(stop(cwd=str(tmp_path))).reason


@pytest.mark.parametrize("source", ["def test_sum(): assert 1 + 1 == 2", "# no tests yet"])
def test_lets_the_agent_stop(source, tmp_path):
    (tmp_path / "test_a.py").write_text(source)
    assert until_tests_pass.dispatch(stop(cwd=str(tmp_path))).is_defer
