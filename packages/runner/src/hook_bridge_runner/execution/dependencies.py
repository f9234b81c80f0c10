"""Installs a hook's own dependencies with uv, once, into a folder that joins `sys.path`."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from pathlib import Path

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.inline_metadata import OUR_PACKAGES, Needs, is_ours
from hook_bridge_runner.system import folders
from hook_bridge_runner.system.sharing import patiently

# These packages are loaded before any hook is, so a hook cannot have other versions of them.
_LOADED = ("pydantic", "pydantic-core", "tree-sitter", "tree-sitter-bash", "tree-sitter-powershell")


def ensure(needs: Needs, beside: str) -> str:
    """The folder that holds what a hook needs. `beside` is the folder of the hook's file."""
    import pydantic

    # The same names can stand for other packages in another folder, through paths or a uv.toml.
    key = repr((needs, beside, list(_source_stamps(needs, beside)), sys.version, pydantic.VERSION))
    folder = folders.cache("environments", hashlib.sha256(key.encode()).hexdigest()[:24])
    if not os.path.isdir(folder):
        try:
            _build(needs, beside, Path(folder))
        except OSError as error:
            if not os.path.isdir(folder):  # otherwise another event has just built the folder
                raise HookFailure(f"could not have its dependencies installed: {error}") from None
    return folder


def local_sources(needs: Needs, beside: str) -> Iterator[Path]:
    """The files whose change calls for a new install. For a folder, only pyproject.toml counts."""
    for sources in needs.settings.get("sources", {}).values():
        for source in sources if isinstance(sources, list) else [sources]:
            with suppress(OSError, LookupError, TypeError):  # a remote or malformed source
                path = Path(beside, source["path"])
                yield path / "pyproject.toml" if path.is_dir() else path


def _source_stamps(needs: Needs, beside: str) -> Iterator[int]:
    for path in local_sources(needs, beside):
        with suppress(OSError):
            yield path.stat().st_mtime_ns


def _build(needs: Needs, beside: str, folder: Path) -> None:
    """Have uv run a script that is only metadata, since `uv pip` ignores a script's sources.

    The script comes on standard input, so that its paths count from uv's current folder.
    """
    from uv import find_uv_bin

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        made = Path(scratch, "environment")
        variables = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
        command = [find_uv_bin(), "run", "--quiet", "--active", "--compile-bytecode"]
        done = subprocess.run(
            [*command, "--python", sys.executable, "-"],
            input=_script(needs),
            cwd=beside,
            env=variables | {"VIRTUAL_ENV": str(made)},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise OSError(" ".join(done.stderr.split())[:400])
        patiently(partial(next(made.rglob("site-packages")).rename, folder))


def _script(needs: Needs) -> str:
    from importlib.metadata import version

    settings = dict(needs.settings)
    for key, added in {
        "constraint-dependencies": [f"{each}=={version(each)}" for each in _LOADED],
        # uv 0.10 ignores a script's `exclude-dependencies`.
        "override-dependencies": [f"{each}; sys_platform == 'none'" for each in OUR_PACKAGES],
    }.items():
        settings[key] = [*filterfalse(is_ours, settings.get(key, [])), *added]
    settings["sources"] = {k: v for k, v in settings.get("sources", {}).items() if not is_ours(k)}
    lines = f"dependencies = {_toml(needs.dependencies)}", f"tool.uv = {_toml(settings)}"
    return "".join(f"# {line}\n" for line in ("/// script", *lines, "///"))


def _toml(value: object) -> str:
    """A value that `tomllib` has read, as TOML on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=lambda date: date.isoformat())
