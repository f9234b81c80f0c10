"""The SDK's list of protected files, against what `install` writes and `doctor` reads."""

from fnmatch import fnmatchcase
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge import PROTECTED_FILES
from hook_bridge_registry.checks.switches import settings_files
from hook_bridge_runner.harnesses import ADAPTERS
from registry.translate.script_rig import harness_here


def unprotected(paths):
    patterns = [str(Path(each).expanduser().absolute()) for each in PROTECTED_FILES]
    return [
        path
        for path in paths
        if not any(fnmatchcase(str(p), each) for p in (path, *path.parents) for each in patterns)
    ]


@pytest.mark.parametrize("user", [False, True])
def test_every_file_that_install_writes_is_protected(project, home, user):
    registry.init(agents=list(ADAPTERS), user=user), registry.install(user=user)
    found = [*project.rglob("*"), *home.rglob("*")]
    written = [each for each in found if each.is_file() and ".git" not in each.parts]
    assert len(written) > len(ADAPTERS)
    assert unprotected([*written, project / "README.md"]) == [project / "README.md"]


def test_every_file_in_which_a_user_can_turn_hooks_off_is_protected(project):
    paths = [
        path
        for harness in map(harness_here, ADAPTERS)
        for switch in harness.config.switches
        for path, name in settings_files(harness, switch).items()
        if not name.startswith("@/")
    ]
    assert paths
    assert unprotected(paths) == []
