"""The repository's packages, as their own files describe them."""

import shutil
import subprocess
import tomllib

from support import ROOT

PACKAGES = sorted(path.parent.name for path in ROOT.glob("packages/*/pyproject.toml"))


def project_table(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def is_ours(requirement):
    return requirement.startswith("hook-bridge")


def sources(*folders):
    """The files that a commit of the working tree would hold."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *folders]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


def copy_repository(destination):
    for name in sources():
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, destination / name)
    return destination
