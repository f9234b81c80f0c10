"""The npm tools that generate, check and pack the TypeScript SDK. Its package.json pins them."""

import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

FOLDER = Path(__file__).parents[3] / "sdk-ts"
MISSING = "needs Node 22 and npm: `.ci/install-tools` puts them in .tools/"


def available() -> bool:
    """Whether there is an npm, and a Node as new as the SDK's `engines` asks."""
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    printed = subprocess.check_output(["node", "--version"], text=True)
    version = tuple(map(int, re.findall(r"\d+", printed)))
    return (20, 16) <= version < (21,) or version >= (22, 3)


def install() -> None:
    """Install the tools. This does nothing, and needs no network, until package.json changes."""
    wanted, stamp = (FOLDER / "package.json").read_bytes(), FOLDER / "node_modules/.made-from"
    with _lock():
        if not stamp.exists() or stamp.read_bytes() != wanted:
            _npm("install", "--include=dev", "--no-audit", "--no-fund")
            stamp.write_bytes(wanted)


def pack(destination: Path) -> Path:
    """Build the SDK, and return its tarball."""
    install()
    destination.mkdir(parents=True, exist_ok=True)
    with _lock():
        shutil.rmtree(FOLDER / "dist", ignore_errors=True)
        name = _npm(
            "pack", "--ignore-scripts=false", "--pack-destination", str(destination.resolve())
        )
    return destination / name.split()[-1]


def run(tool: str, *arguments: str, text: str) -> str:
    """Run one of the tools with `text` as its input, and return its output."""
    install()
    command = [str(FOLDER / "node_modules/.bin" / tool), *arguments]
    return subprocess.check_output(command, input=text, cwd=FOLDER, encoding="utf-8")


def _npm(*arguments: str) -> str:
    done = subprocess.run(["npm", *arguments], cwd=FOLDER, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"`npm {arguments[0]}` failed in {FOLDER}:\n{done.stdout}{done.stderr}")
    return done.stdout


def _lock() -> FileLock:
    """Lock the folder, which the processes of a parallel test run share."""
    return FileLock(FOLDER / ".tools.lock")
