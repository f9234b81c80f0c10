"""What is known of a project: its files, its entry points, and what covers each."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from hook_bridge_work.audit.modules import Modules

WRAPPER, PREFLIGHT, TEST_RUNNER = "wrapper", "preflight", "test_runner"
PLUGIN = "hook_bridge_work.pytest_plugin"

_PYTEST_FILES = ("pyproject.toml", "pytest.ini", "pytest.toml", "setup.cfg", "tox.ini")
_OPTS_IN = re.compile(
    rf"""(?m)^[^#;\n]*(?:-p["',\s]*|pytest_plugins\s*=\s*[\[(]?[^\])#]*?){re.escape(PLUGIN)}"""
)


class Cover(NamedTuple):
    """How a piece of code registers its work."""

    sure: frozenset[str] = frozenset()
    """The contracts that hold on every path."""
    partly: frozenset[str] = frozenset()
    """The contracts that hold on some paths only."""
    outside: str | None = None
    """Work that the code does under no contract."""
    doubt: str | None = None
    """Why the audit cannot tell how the code is covered."""
    dispatches: frozenset[str] = frozenset()
    """The packages whose subcommands the code runs."""
    only_reads: bool = False
    remark: str | None = None
    """A mistake that makes a contract void."""


def in_turn(covers: Iterable[Cover]) -> Cover:
    """The cover of code whose parts all run."""
    whole = Cover()
    for each in covers:
        whole = Cover(
            whole.sure | each.sure,
            whole.partly | each.partly,
            whole.outside or each.outside,
            whole.doubt or each.doubt,
            whole.dispatches | each.dispatches,
            remark=whole.remark or each.remark,
        )
    return whole


def either(covers: list[Cover]) -> Cover:
    """The cover of code of which one part runs, or whose parts each need their own contract."""
    whole = in_turn(covers)
    shared = whole.sure.intersection(*(each.sure for each in covers))
    if not shared and covers and all(each.sure for each in covers):
        shared = frozenset([WRAPPER])
    return whole._replace(sure=shared, partly=whole.partly | whole.sure - shared)


class FoundEntryPoint(NamedTuple):
    id: str
    kind: str
    path: str
    line: int
    cover: Callable[[], Cover]
    is_sure: bool = True
    """Whether the entry point is known to be called from outside."""
    package: str | None = None
    """For a subcommand: its package, as the code that runs subcommands `dispatches` it."""
    is_shell: bool = False


class Project:
    def __init__(self, root: str, paths: list[str]) -> None:
        self.root, self.paths = root, paths
        self.entries: dict[str, FoundEntryPoint] = {}
        self.programs: dict[str, str] = {}
        """The ids of console scripts, by name."""
        self.unreadable: dict[str, str] = {}
        self.modules = Modules(paths, self.read, self.unreadable)
        self.covers: dict[object, Cover] = {}

    def read(self, path: str, size: int = -1) -> bytes:
        try:
            with open(os.path.join(self.root, path), "rb") as file:
                return file.read(size)
        except OSError as error:
            self.unreadable[path] = str(error.strerror)
            return b""

    def text(self, path: str) -> str:
        return self.read(path).decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def add(self, entry: FoundEntryPoint) -> None:
        self.entries.setdefault(entry.id, entry)

    def once(self, key: object, work_out: Callable[[], Cover]) -> Cover:
        """Work out a cover once. A call that leads back to the same code adds nothing to it."""
        if key not in self.covers:
            self.covers[key] = Cover()
            try:
                self.covers[key] = work_out()
            except RecursionError:
                self.covers[key] = Cover(doubt="its code is nested too deeply to follow")
        return self.covers[key]

    def cover_of(self, entry: FoundEntryPoint) -> Cover:
        return self.once(entry.id, entry.cover)

    @cached_property
    def records_pytest(self) -> bool:
        names = [*_PYTEST_FILES, "conftest.py", "tests/conftest.py", "test/conftest.py"]
        return any(_OPTS_IN.search(self.text(each)) for each in names if each in self.paths)
