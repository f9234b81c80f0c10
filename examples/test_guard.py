import pytest
from guard import guard

from hook_bridge import file_read, shell, tool_before

CASES = {
    "deny": [
        "git push --force",
        "sh -lc 'git -C . push -f'",
        "ls && git push -uf origin main",
        "git push origin +main",
    ],
    "defer": [
        "git push --force-with-lease",
        'git push -u origin "$(git branch --show-current)"',
        "git commit -m 'never git push --force'",
    ],
}


@pytest.mark.parametrize(("outcome", "command"), [(o, c) for o in CASES for c in CASES[o]])
def test_a_command(outcome, command):
    assert guard.dispatch(tool_before(shell(command))).outcome == outcome


def test_it_has_no_opinion_on_other_tools():
    assert guard.dispatch(tool_before(file_read("a"))).is_defer
