"""Reads from a hook's own file how to declare the hook: its protocol, command and events."""

import json
import os
import re
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

from hook_bridge import EVENTS
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.model.declaration import BRIDGE, DEFAULT_PROTOCOL
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.project.registry import NODE_SUFFIXES, uses_sdk

_LOAD_SECONDS = 60


def uses_typescript_sdk(path: Path) -> bool:
    """Whether a file is a TypeScript SDK hook.

    A missing file with Node's suffix counts as one, so that `doctor` goes on to report the file.
    """
    if path.suffix not in NODE_SUFFIXES:
        return False
    return not path.is_file() or uses_sdk(str(path))


def protocol_of(path: Path) -> str:
    return BRIDGE if path.suffix == ".py" or uses_typescript_sdk(path) else DEFAULT_PROTOCOL


def relative(scope: InstallScope, path: Path) -> str | None:
    """The registry's name for `path`, or None for a path outside the project."""
    located = path.parent.resolve() / path.name  # the file itself may be a link
    if located.is_relative_to(root := scope.root.resolve()):
        return located.relative_to(root).as_posix()
    return str(located) if not scope.is_project else None


def command_for(scope: InstallScope, path: Path, protocol: str) -> str:
    if not path.is_file():
        raise RegistryError(f"There is no file {path}. For a command, use --command.")
    if (name := relative(scope, path)) is None:
        raise RegistryError(f"{path} is outside {scope.root}, so a teammate would not have it.")
    if protocol == BRIDGE and path.suffix == ".py":
        return name
    quoted = shlex.quote(name) if os.path.isabs(name) else f"./{shlex.quote(name)}"
    return f"node {quoted}" if protocol == BRIDGE and path.suffix in NODE_SUFFIXES else quoted


def is_filter(root: Path, key: str, command: str) -> bool:
    """Whether a bridge hook that is declared under `key` replaces a tool's output."""
    if key != EVENTS["tool.after"].registry_key:
        return False
    sources = hook_rules.sources_of(command, str(root))
    return any(re.search(r"\breplace(_o|O)utput\b", each) for each in sources)


def handled_keys(path: Path, root: Path) -> list[str] | None:
    """The registry's keys for the events that a file's code handles. Raises HookFailure.

    Returns None for a file that uses neither SDK, and so cannot say.
    """
    from hook_bridge_runner.pipeline.samples import events_of

    if path.suffix == ".py":
        return [EVENTS[event].registry_key for event in events_of(str(path), str(root))]
    if not uses_typescript_sdk(path):
        return None
    if not path.is_file():
        raise HookFailure("does not exist")
    try:
        command = ["node", str(path.absolute()), "--events"]
        done = subprocess.run(
            command, cwd=root, input=b"", capture_output=True, timeout=_LOAD_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise HookFailure(f"does not load: {error}") from None
    with suppress(ValueError, LookupError, TypeError):
        events = json.loads(done.stdout.splitlines()[-1])
        if events and not done.returncode:
            return [EVENTS[event].registry_key for event in events]
    raise HookFailure(f"does not load: {_cause(done.returncode, done.stderr)}")


def _cause(code: int, stderr: bytes) -> str:
    """The reason why Node listed no events."""
    if not code:
        return "it never calls run()"
    if re.search(rb"Cannot find \w+ 'hook-bridge-sdk'", stderr):
        return (
            "Node cannot find hook-bridge-sdk. Install its tarball with npm, and not the name, "
            "which is not ours on the public index"
        )
    errors = re.findall(r"(?m)^(?:\w*Error\b|hook-bridge:).*", stderr.decode(errors="replace"))
    return errors[0].rstrip(".") if errors else f"it exited with code {code}"


def keys_of(path: Path, root: Path, only: list[str]) -> list[str]:
    """The keys to declare a bridge hook under: those in `only`, or all that its code handles."""
    try:
        keys = handled_keys(path, root)
    except HookFailure as failure:
        options = f"--protocol {DEFAULT_PROTOCOL} --event EVENT"
        native = f"If it is a harness's own script, add `{options}`."
        raise RegistryError(f"{path} {failure}. {native}") from None
    if keys and (absent := [key for key in only if key not in keys]):
        raise RegistryError(f"{path} has no hook for {absent[0]}: it handles {', '.join(keys)}.")
    return only or keys or []
