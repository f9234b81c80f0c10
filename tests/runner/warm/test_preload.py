"""A server loads ahead what a cold event loads only when it needs it."""

import subprocess
import sys

PROBE = """
import re, sys
from hook_bridge_runner.warm import preload
preload._import_all()

import hook_bridge_guards.regex
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.policy.settings import Settings
before, re.compile = set(sys.modules), None
hook_bridge_guards.regex.compile_all()
assert list(ADAPTERS.values())
assert sys.modules["hook_bridge_runner._generated.policy"].TeamRule.__pydantic_complete__
assert Settings({"rules": [{"id": "r", "runs": "ls", "reason": "No."}]}).rules
print(*set(sys.modules) - before)
"""


def test_no_adapter_rule_or_regex_is_left_for_an_event_to_load():
    assert subprocess.check_output([sys.executable, "-c", PROBE]).split() == []
