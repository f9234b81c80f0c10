"""The installed commands as cmd runs them, and `protect` and `doctor` on Windows."""

import os

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.harnesses import windows_shells
from support import cli
from windows_entries import Entries, WindowsSession, lose_runner, served_by

pytestmark = pytest.mark.windows_only


@pytest.fixture
def shell():
    return windows_shells.Shell("cmd", os.environ["COMSPEC"])


@pytest.fixture
def harness():
    return "qwen-code"


@pytest.fixture(params=[each for each in served_by("cmd") if CONFIGS[each].file])
def every_harness(request):
    return request.param


class TestCmd(Entries):
    def test_protect_and_doctor(self, shell, monkeypatch):
        def codes():
            return {each.code for each in registry.doctor() if each.level == "fault"}

        monkeypatch.delenv("MSYSTEM", raising=False)
        assert cli("protect", "--agents", "qwen-code").returncode == 0
        assert "push" in WindowsSession("qwen-code", shell).call("git push --force").objection
        assert codes() == {"untrusted"}
        lose_runner()
        monkeypatch.setenv("PATH", os.path.dirname(shell.path))
        assert codes() == {"untrusted", "no-runner"}
