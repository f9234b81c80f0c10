"""Says what kind of work a tool call is, and whose."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from hook_bridge import Command, ShellTool, Tool
from hook_bridge.shell_analysis import analyse
from hook_bridge.shell_analysis.analysis import Analysis
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.system.folders import find_project
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.record import quirks
from hook_bridge_work.settings import read

READ, WRITE, UNKNOWN = "shell_read", "filesystem_write", "unknown"
ROLES = {
    WRITE: "Developer",
    "vcs_write": "Developer",
    "package_install": "Developer",
    "test_execute": "Runtime Executor",
    "validation_execute": "Runtime Executor",
    "build_execute": "Runtime Executor",
    "service_action": "Runtime Supervisor",
}
_OF_KIND = {
    "file_read": READ,
    "search": READ,
    "file_write": WRITE,
    "web_fetch": "network",
    "web_search": "network",
}


class Classification(NamedTuple):
    work_class: str
    role: str
    file_change_expected: bool


def classify(
    tool: Tool, *, harness: str = "", settings: WorkSettings | None = None
) -> Classification:
    """Classify a call. A class with no role of its own is the work of the harness of that id.

    `settings` are by default those of the project that the call is in.
    """
    settings = settings or read(find_project(tool.cwd))
    calls = list(quirks.calls_in(tool))
    classes = [each for call in calls for each in _classes(call)]
    work_class = next((each for each in classes if each != UNKNOWN), UNKNOWN if classes else READ)
    role, changes = None, WRITE in classes
    commands = [each for call in calls if isinstance(call, ShellTool) for each in commands_of(call)]
    for own in settings.commands:
        if any(is_command(each, own.command) for each in commands):
            work_class, role = own.class_ or work_class, own.role
            changes = changes or work_class == WRITE
            changes = changes if own.file_change_expected is None else own.file_change_expected
            break
    role = role or settings.roles.get(work_class) or ROLES.get(work_class)
    return Classification(work_class, role or title_of(harness or quirks.harness_of(tool)), changes)


def _analysis(tool: ShellTool) -> Analysis:
    given = {"tool_name": tool.name, "dialect": tool.dialect}
    return analyse(tool.command, tool.cwd, **given, others=tool.other_dialects)


def commands_of(tool: ShellTool) -> tuple[Command, ...]:
    """The commands of a call, or none if it is too long to list. Its work is recorded anyway."""
    listing = _analysis(tool).listing
    return listing.commands if listing else ()


def title_of(harness: str) -> str:
    return ADAPTERS[harness].title if harness in ADAPTERS else harness or "Agent"


def is_command(command: Command, pattern: str) -> bool:
    """Whether `command` is a program with these first operands or arguments, as in `make qa`."""
    program, *words = pattern.split() or [""]
    program = os.path.basename(program)
    starts_so = command.runs(program) and list(command.args[: len(words)]) == words
    return starts_so or command.runs(program, *words)


def _classes(tool: Tool) -> Iterator[str]:
    """The classes of those parts of a call that do more than read."""
    if isinstance(tool, ShellTool):
        yield from _analysis(tool).works
    elif (found := _OF_KIND.get(tool.kind, UNKNOWN)) != READ:
        yield found
