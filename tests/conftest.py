import os

import pytest
from hypothesis import settings

from support import git

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A throw-away home, and none of the variables of a harness that may be running the tests."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    prefixes = (
        "XDG_",
        "CLAUDE",
        "CODEX_",
        "GEMINI_",
        "QWEN_",
        "COPILOT_",
        "CURSOR_",
        "HOOK_BRIDGE",
    )
    for name in [name for name in os.environ if name.startswith(prefixes)]:
        monkeypatch.delenv(name)
    return folder


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty repository, which is the current folder."""
    folder = tmp_path / "project"
    git("init", "--quiet", folder)
    monkeypatch.chdir(folder)
    return folder
