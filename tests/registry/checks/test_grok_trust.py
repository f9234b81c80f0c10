"""`doctor` names each cause for which Grok skips our hooks with no message."""

import json
import shutil

import pytest

import hook_bridge_registry as registry
from support import declare, git, group, write


@pytest.fixture
def installed(project):
    git("init", "-q")
    declare({"Stop": [group("true")]}, ["grok"])
    registry.install()


def faults():
    found = (each for each in registry.doctor() if each.code in ("untrusted", "switched-off"))
    return " ".join(each.message for each in found)


def test_a_folder_must_be_trusted_and_the_entry_not_disabled(installed, project, home):
    assert "not trusted" in faults()
    trust = f"[folders.{json.dumps(str(project))}]\ntrusted = true\n"
    write(home / ".grok/trusted_folders.toml", trust)
    assert faults() == ""
    write(
        home / ".grok/disabled-hooks", "project/hook-bridge:stop[0].hooks[0]\nproject/mine:stop\n"
    )
    assert faults() == "Grok has project/hook-bridge:stop[0].hooks[0] disabled."


def test_a_project_must_be_the_top_of_a_repository(installed):
    shutil.rmtree(".git")
    assert "top of a git repository" in faults()
