"""Fits the suite to Windows, and says which tests cannot run there. tests/conftest.py loads it."""

import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from windows.exceptions import NOT_UNDER_WINE, POSIX_ONLY

HERE = Path(__file__).parent
IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and "WINEPREFIX" in os.environ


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


if IS_WINDOWS:

    @pytest.fixture
    def monkeypatch():
        with _HomeMovingPatch.context() as patch:
            yield patch
