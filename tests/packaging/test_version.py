"""`nox -s version`, on a copy of the repository."""

import subprocess

import pytest

from hook_bridge import CONTRACT_VERSION
from packaging_rig import copy_repository, sources
from support import BIN, ROOT

pytestmark = [pytest.mark.packages, pytest.mark.usefixtures("node_tooling")]
NEW = "71.72.73"


def set_version(copy, *arguments):
    command = [BIN / "nox", "-s", "version", "--", *arguments]
    return subprocess.run(command, cwd=copy, capture_output=True, text=True)


def changed(copy):
    return [name for name in sources() if (copy / name).read_bytes() != (ROOT / name).read_bytes()]


def test_it_sets_the_version_everywhere_and_changes_nothing_else(tmp_path):
    copy = copy_repository(tmp_path / "copy")
    done = set_version(copy, NEW)
    assert done.returncode == 0, done.stderr
    for name in changed(copy):
        assert (copy / name).read_text().replace(NEW, CONTRACT_VERSION) == (ROOT / name).read_text()
    stale = [
        (name, line)
        for name in sources("pyproject.toml", "README.md", "docs", "packages", "contract/VERSION")
        for line in (copy / name).read_text(errors="replace").splitlines()
        if CONTRACT_VERSION in line
    ]
    assert stale == []


@pytest.mark.parametrize("arguments", [[], ["1.2"], ["v1.2.3"], ["1.02.3"], ["1.2.3", "4.5.6"]])
def test_what_is_no_version_changes_nothing(tmp_path, arguments):
    copy = copy_repository(tmp_path / "copy")
    done = set_version(copy, *arguments)
    assert done.returncode == 1
    assert "give three numbers" in done.stderr
    assert changed(copy) == []
