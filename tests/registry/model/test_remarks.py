"""Warnings are grouped and filtered by their parts, whatever text a user's command holds."""

import pytest

import hook_bridge_registry as registry
from support import declare, group

pytestmark = pytest.mark.usefixtures("project")


def test_commands_with_backticks_and_braces_are_grouped():
    declare({"Notification": [group("echo `date`"), group("echo {hook} ${x}")]}, ["codex"])
    assert registry.install().grouped_warnings == [
        "Codex: each of `echo `date`` on Notification and `echo {hook} ${x}` on Notification "
        "is dropped: the harness has no such event."
    ]


def test_a_hook_at_fault_does_not_hide_the_warning_of_one_that_reads_the_same():
    at_fault = group("true", protocol="cursor", nativeEvent="Nothing")
    sound = group("true", agents=["codex"])
    declare({"Notification": [sound, at_fault]}, ["codex"])
    registry.install()
    assert {"unknown-event", "dropped"} <= {each.code for each in registry.doctor()}
