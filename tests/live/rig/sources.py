"""The ways to install a harness into a folder of its own.

Each puts the harness's program in the folder's `bin/`, and returns the version that it installed.
A version of None asks for the newest.
"""

import json
import subprocess
import sys
from pathlib import Path


def from_npm(
    folder: Path, package: str, version: str | None, *, node: str = "", scripts: bool = True
) -> str:
    """`node` is the range of Node versions that the package needs, if the project's will not do."""
    (folder / "package.json").write_text('{"private": true}')
    flags = ["--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"]
    flags += [] if scripts else ["--ignore-scripts"]
    _run(folder, "npm", "install", *flags, f"{package}@{version or 'latest'}")
    manifest = json.loads((folder / "node_modules" / package / "package.json").read_bytes())
    (folder / "bin").mkdir()
    # npm links no program whose name two packages claim, as Cline's do.
    for name, file in manifest["bin"].items():
        (folder / "bin" / name).symlink_to(f"../node_modules/{package}/{file}")
    if node:
        (folder / "bin/node").symlink_to(_from_conda(folder, f"nodejs{node}") / "node")
    return manifest["version"]


def from_python_index(
    folder: Path, package: str, version: str | None, *, program: str, python: str, unpin: str = ""
) -> str:
    """`unpin` names a dependency of which any release will do, whatever the package asks for."""
    programs = _from_conda(folder, f"python={python}")
    (folder / "overrides.txt").write_text(unpin)
    wanted = f"{package}=={version}" if version else package
    flags = ["--quiet", "--compile-bytecode", "--override", "overrides.txt"]
    uv = [sys.executable, "-m", "uv", "--no-config"]
    _run(folder, *uv, "pip", "install", *flags, "--python", programs / "python", wanted)
    (folder / "bin").mkdir()  # with no Python in it, which a hook's launcher would find
    (folder / "bin" / program).symlink_to(programs / program)
    ask = f"import importlib.metadata as m; print(m.version({package!r}))"
    return _run(folder, programs / "python", "-c", ask).strip()


def _from_conda(folder: Path, wanted: str) -> Path:
    prefix = folder / "runtime"
    flags = ["--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    _run(folder, "micromamba", "create", *flags, "--prefix", prefix, wanted)
    return prefix / "bin"


def _run(folder: Path, *command: str | Path) -> str:
    return subprocess.check_output(command, cwd=folder, text=True)
