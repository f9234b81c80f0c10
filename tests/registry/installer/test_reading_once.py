"""A command reads each harness's files once, so that all of its steps see the same entries."""

import json

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_runner.harnesses import ADAPTERS
from sessions import IN_PROJECTS
from support import declare, group, write


@pytest.mark.parametrize("command", [registry.install, registry.doctor])
@pytest.mark.parametrize("is_installed", [False, True])
def test_each_harness_is_read_once(project, monkeypatch, command, is_installed):
    write(".claude/settings.json", json.dumps({"hooks": {"Stop": [group("true")]}}))
    declare({}, list(ADAPTERS))
    if is_installed:
        registry.install()
    reads, read = [], Harness.read

    def counted(harness, *arguments, **options):
        reads.append(harness.id)
        return read(harness, *arguments, **options)

    monkeypatch.setattr(Harness, "read", counted)
    command()
    assert reads == IN_PROJECTS
