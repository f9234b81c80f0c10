"""Fits the suite to Windows, and says which tests cannot run there. tests/conftest.py loads it."""

import os
import re
import subprocess
import sys
import traceback
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from windows.exceptions import NOT_UNDER_WINE, POSIX_ONLY

HERE = Path(__file__).parent
IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and "WINEPREFIX" in os.environ
_POSIX_SHELL = re.compile(r"(/bin/)?(ba|da|z)?sh ")


def pytest_configure(config):
    config.addinivalue_line("markers", "posix_only(reason): is skipped on Windows")
    config.addinivalue_line(
        "markers", "windows_only: is skipped elsewhere; `nox -s windows` runs it"
    )
    if IS_WINE:
        from windows import shortcuts

        shortcuts.take()


def reason_in(table, name):
    """`name` is a path below tests/, and then perhaps `::` and a test's name."""
    for reason, patterns in table.items():
        if any(fnmatchcase(name, f"{each}*") for each in patterns.split()):
            return reason
    return None


def pytest_ignore_collect(collection_path):
    """A file of which no test can run is not imported, since that may fail too."""
    if IS_WINDOWS and collection_path.is_relative_to(HERE.parent):
        name = collection_path.relative_to(HERE.parent).as_posix() + "/" * collection_path.is_dir()
        if reason_in(POSIX_ONLY, name) or (IS_WINE and reason_in(NOT_UNDER_WINE, name)):
            return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        name = item.nodeid.removeprefix("tests/")
        if reason := reason_in(POSIX_ONLY, name):
            item.add_marker(pytest.mark.posix_only(reason))
        if IS_WINDOWS and (mark := item.get_closest_marker("posix_only")):
            item.add_marker(pytest.mark.skip(f"POSIX only: {mark.args[0]}"))
        elif IS_WINE and (reason := reason_in(NOT_UNDER_WINE, name)):
            item.add_marker(pytest.mark.skip(f"not under Wine: {reason}"))
        elif not IS_WINDOWS and item.get_closest_marker("windows_only"):
            item.add_marker(pytest.mark.skip("needs Windows"))


class _HomeMovingPatch(pytest.MonkeyPatch):
    """Setting HOME also sets what Windows has in its place."""

    def setenv(self, name, value, prepend=None):
        super().setenv(name, value, prepend)
        if name == "HOME":
            super().setenv("USERPROFILE", value)
            super().setenv("APPDATA", os.path.join(value, "AppData", "Roaming"))
            super().setenv("LOCALAPPDATA", os.path.join(value, "AppData", "Local"))


def _skip_on_a_posix_shell(event, arguments):
    """An audit hook. The product's own attempt to start one is a fault, and is left to fail."""
    if event == "subprocess.Popen" and _POSIX_SHELL.match(str(arguments[1])):
        callers = (each.filename for each in reversed(traceback.extract_stack()))
        others = (each for each in callers if each != subprocess.__file__)
        if Path(next(e for e in others if Path(e).parent != HERE)).is_relative_to(HERE.parent):
            pytest.skip("POSIX only: it runs a command in a POSIX shell")


if IS_WINDOWS:
    sys.addaudithook(_skip_on_a_posix_shell)

    @pytest.fixture
    def monkeypatch():
        with _HomeMovingPatch.context() as patch:
            yield patch
