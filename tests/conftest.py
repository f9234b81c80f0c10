import itertools
import os
import re
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from hook_bridge_codegen import node_tools
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.warm import control
from support import git, need_node, served, start_server

pytest_plugins = ["windows.plugin"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A harness's variables are named as CLAUDECODE or QWEN_HOME are. Without bytecode, each process
# that a test starts would compile all our source.
_HARNESSES = "|".join(each.partition("-")[0].upper() for each in ADAPTERS)
NOT_INHERITED = re.compile(rf"({_HARNESSES})(CODE)?(_|$)|XDG_|HOOK_BRIDGE|PYTHONDONTWRITEBYTECODE")

_folders = itertools.count()


def _make_folder(self, basename, numbered=True):
    """pytest's own finds the next number by listing all the earlier folders, of every test."""
    hundreds, rest = divmod(next(_folders), 100)
    folder = self.getbasetemp() / str(hundreds) / f"{basename}{rest}"
    folder.mkdir(mode=0o700, parents=True)
    return folder


pytest.TempPathFactory.mktemp = _make_folder


@pytest.fixture(autouse=True)
def home(tmp_path_factory, tmp_path, monkeypatch):
    """A throw-away home, and none of the variables of a harness that may be running the tests."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for name in list(filter(NOT_INHERITED.match, os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOOK_BRIDGE_WARM", "0")
    yield folder
    homes = [folder, *tmp_path.iterdir(), *tmp_path.glob("*/home")]
    control.stop([f"{each}/.local/state/hook-bridge/warm" for each in homes])


@pytest.fixture(scope="session")
def shared_runtime(tmp_path_factory):
    """A runtime folder whose servers many tests use."""
    folder = tmp_path_factory.mktemp("runtime")
    yield folder
    control.stop([f"{folder}/hook-bridge"])


@pytest.fixture
def warm(request, home, monkeypatch):
    """Lets shared servers answer, as users have it. For tests that send many events."""
    if hasattr(os, "fork"):
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(request.getfixturevalue("shared_runtime")))
        monkeypatch.delenv("HOOK_BRIDGE_WARM")


@pytest.fixture(params=["cold", "python client", "shell client"])
def every_way(request, home, monkeypatch):
    """Runs a test with no server, and through each client of one that must then have been used."""
    if request.param == "cold":
        yield
        return
    request.getfixturevalue("warm")
    monkeypatch.setenv("TEST_CLIENT", request.param)
    before = start_server()
    yield
    assert served() > before, "the server was not used"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty repository, which is the current folder."""
    folder = tmp_path / "project"
    git("init", "--quiet", folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(scope="session")
def node_tooling():
    """Set up before `home` is, so npm still has the user's settings."""
    need_node()
    node_tools.install()


@pytest.fixture(scope="session")
def npm_installed(node_tooling, tmp_path_factory):
    """A clean folder, into which npm has installed the packed TypeScript SDK with no network."""
    folder = tmp_path_factory.mktemp("npm")
    (folder / "package.json").write_text("{}")
    command = ["npm", "install", "--offline", "--no-audit", node_tools.pack(folder)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def node_project(npm_installed, project):
    """`project`, with the TypeScript SDK installed."""
    shutil.copytree(npm_installed / "node_modules", project / "node_modules")
    return project


@pytest.fixture
def etc(tmp_path_factory):
    """An /etc of the test's own. Gives the folder that holds what was written there."""
    from managed_rig import own_etc

    with own_etc(tmp_path_factory.mktemp("mounts")) as written:
        yield written
