"""Installs a hook's own dependencies with uv, once, into a folder that joins `sys.path`."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from hook_bridge_runner import folders
from hook_bridge_runner.errors import HookFailure

# Loaded before any hook is, so a hook cannot have other versions of them.
_LOADED = ("pydantic", "pydantic-core", "tree-sitter", "tree-sitter-bash")
# An earlier project holds some of these names on the public index. They are never fetched,
# even when a dependency asks for them.
_OURS = ("", "-sdk", "-runner", "-registry", "-work", "-cli")


def ensure(dependencies: tuple[str, ...]) -> str:
    """The folder that holds `dependencies`."""
    import pydantic

    key = repr((dependencies, sys.version, pydantic.VERSION))
    folder = folders.cache("environments", hashlib.sha256(key.encode()).hexdigest()[:24])
    if not os.path.isdir(folder):
        try:
            _build(dependencies, Path(folder))
        except OSError as error:
            if not os.path.isdir(folder):  # else another event has just built it
                raise HookFailure(f"could not have its dependencies installed: {error}") from None
    return folder


def _build(dependencies: tuple[str, ...], folder: Path) -> None:
    from importlib.metadata import version

    from uv import find_uv_bin

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        (scratch / "pins").write_text("".join(f"{each}=={version(each)}\n" for each in _LOADED))
        (scratch / "ours").write_text("".join(f"hook-bridge{each}\n" for each in _OURS))
        (scratch / "site").mkdir()
        command = [find_uv_bin(), "pip", "install", "--quiet", "--compile-bytecode"]
        command += ["--python", sys.executable, "--target", "site"]
        command += ["--constraints", "pins", "--excludes", "ours", "--", *dependencies]
        done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
        if done.returncode:
            raise OSError(" ".join(done.stderr.split())[:400])
        (scratch / "site").rename(folder)
