import pytest
from guard import guard

from hook_bridge import file_read, shell, tool_before


@pytest.mark.parametrize("command", ["git push --force", "ls && git -C . push -f", "git push o +x"])
def test_denies_a_force_push(command):
    assert guard.dispatch(tool_before(shell(command))).is_deny


@pytest.mark.parametrize(
    "tool", [shell("git push --force-with-lease"), shell("ls"), file_read("a")]
)
def test_has_no_opinion_on_the_rest(tool):
    assert guard.dispatch(tool_before(tool)).is_defer
