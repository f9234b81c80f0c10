"""The system guard, on tools other than a shell."""

import pytest

from guards.guard_cases import stopped_by
from hook_bridge import file_read, file_write, mcp


@pytest.mark.parametrize(
    ("call", "rules"),
    [
        (file_write("/etc/sudoers.d/dev", "x"), ["system.accounts"]),
        (file_write("/etc/fstab", "b", old="a"), ["system.essentials"]),
        (file_write("deploy/etc/sudoers", "x"), []),
        (file_read("/etc/passwd"), []),
        (mcp("terminal", "run", {"command": "sudo reboot"}), ["system.shutdown"]),
    ],
)
def test_other_tools(call, rules):
    assert stopped_by(call, "system") == rules
