"""Plans the launcher, and the files that go with the launcher in `.agnos/`."""

from importlib.resources import files
from pathlib import Path

from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.atomic import Change
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.launcher import posix, windows

_ATTRIBUTES = "# Written by hook-bridge: a shell cannot read CRLF.\nlaunch* text eol=lf\n"
_TEXTS = {"": posix.text, ".ps1": windows.powershell_text, ".cmd": windows.cmd_text}


def write(scope: InstallScope) -> list[Change]:
    if scope.managed:  # its entries call the runner themselves
        return []
    texts = (each(user=scope.user) for each in _TEXTS.values())
    return [
        *(atomic.change(path, _ATTRIBUTES) for path in _attributes(scope)),
        *map(atomic.change, launchers(scope), texts),
    ]


def launchers(scope: InstallScope) -> list[Path]:
    """The launcher for a POSIX shell, and those for the shells of Windows."""
    return [scope.launcher.with_suffix(each) for each in _TEXTS]


def schema(scope: InstallScope) -> list[Change]:
    shipped = (files("hook_bridge_registry") / "_generated/agnos.schema.json").read_text("utf-8")
    is_there = (atomic.read_text(scope.schema) or "").replace("\r\n", "\n") == shipped
    return [] if is_there else [atomic.change(scope.schema, shipped)]


def remove(scope: InstallScope) -> list[Change]:
    paths = (*launchers(scope), scope.schema, *_attributes(scope))
    return [atomic.change(path, None) for path in paths]


def remove_retired(scope: InstallScope, *, keep_launchers: bool = False) -> list[Change]:
    """Take out the files that only an install with a receipt of format 1 has.

    `keep_launchers` is for when an entry that was edited by hand may still call such a launcher.
    """
    folder = scope.launcher.parent
    retired = [] if keep_launchers else sorted(folder.glob("launch-" + "[0-9a-f]" * 8))
    return [atomic.change(path, None) for path in (folder / "hooks.lock.json", *retired)]


def _attributes(scope: InstallScope) -> list[Path]:
    """The path of our `.gitattributes`, or no path if the user has a file of their own there."""
    path = scope.root / ".agnos/.gitattributes"
    text = (atomic.read_text(path) or _ATTRIBUTES).replace("\r\n", "\n")
    return [path] if text == _ATTRIBUTES else []
