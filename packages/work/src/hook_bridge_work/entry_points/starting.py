"""Starts sessions, steps and commands: under which parent, in which role, and whether at all."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from hook_bridge import ShellTool, shell
from hook_bridge_work.entry_points.active import ActiveWork, Destination
from hook_bridge_work.entry_points.nesting import current
from hook_bridge_work.record.classifier import (
    READ,
    ROLES,
    UNKNOWN,
    WRITE,
    classify,
    commands_of,
    is_command,
    title_of,
)
from hook_bridge_work.record.describing import describe_command
from hook_bridge_work.record.redaction import redact

DEFAULT_ROLE = "Runtime Executor"
_GLUE = ("bash", "cd", "env", "sh", "timeout", "xargs")


def start_session(name: str, *, role: str | None = None) -> ActiveWork:
    """Start a group of steps. Inside other work, it is a step of that."""
    if (parent := current()) and parent.session_id:
        return start_step(name, role=role, parent=parent)
    destination = _destination(parent)
    return _start(
        name, role or _role(parent), destination, parent, None, _only_looks(name, destination)
    )


def start_step(
    name: str,
    *,
    role: str | None = None,
    work_class: str = UNKNOWN,
    file_change_expected: bool | None = None,
    parent: ActiveWork | None = None,
    may_be_inspection: bool = True,
) -> ActiveWork:
    """Start a step of `parent`, or of the current work, or else in a session of its own.

    Its role is by default that of its class, or else its parent's.
    """
    parent = parent or current()
    destination = _destination(parent)
    role = (
        role or destination.settings.roles.get(work_class) or ROLES.get(work_class) or _role(parent)
    )
    changes = work_class == WRITE if file_change_expected is None else bool(file_change_expected)
    fields = {"work_class": redact(work_class), "file_change_expected": changes}
    only_looks = may_be_inspection and not changes and _only_looks(name, destination)
    return _start(name, role, destination, parent, fields, only_looks)


def start_command(
    words: Sequence[str],
    *,
    role: str | None = None,
    name: str | None = None,
    may_be_inspection: bool = True,
) -> ActiveWork:
    """Start a step for a command, which is classified and not run."""
    parent = current()
    destination = _destination(parent)
    fields: dict[str, Any] = {}
    only_looks = False
    with suppress(Exception):
        fields["command"] = describe_command(words)
        tool = shell(shlex.join(words))
        found = classify(tool, settings=destination.settings)
        fields |= {"work_class": found.work_class}
        fields |= {"file_change_expected": found.file_change_expected}
        role = role or (found.role if found.role != title_of("") else None)
        only_looks = not found.file_change_expected and _command_only_looks(tool, destination)
    name = name or os.path.basename(words[0])
    return _start(
        name, role or _role(parent), destination, parent, fields, only_looks and may_be_inspection
    )


def go_on_as(role: str) -> ActiveWork | None:
    """A handle on the current work, if that has the role. Ending the handle ends nothing."""
    found = current()
    if found is None or found.role != role:
        return None
    same = ActiveWork(role, found.destination, found)
    same.owner = found.owner
    return same


def _destination(parent: ActiveWork | None) -> Destination:
    return parent.destination if parent else Destination.here()


def _role(parent: ActiveWork | None) -> str:
    return (parent and parent.role) or DEFAULT_ROLE


def _only_looks(name: str, destination: Destination) -> bool:
    return any(fnmatchcase(name, each) for each in destination.settings.inspection)


def _command_only_looks(tool: ShellTool, destination: Destination) -> bool:
    """Whether each command is a listed inspection, or only starts one."""
    commands = commands_of(tool)
    listed = [
        any(is_command(c, each) for each in destination.settings.inspection) for c in commands
    ]
    rest = [each for each, is_listed in zip(commands, listed, strict=True) if not is_listed]
    return any(listed) and all(each.work == READ and each.program in _GLUE for each in rest)


def _start(
    name: str,
    role: str,
    destination: Destination,
    parent: ActiveWork | None,
    step: dict[str, Any] | None,
    only_looks: bool,
) -> ActiveWork:
    work = ActiveWork(role, destination, parent)
    work.is_inspection = only_looks and parent is None
    if not work.is_inspection:
        with suppress(Exception):
            work.register(name, step)
    return work
