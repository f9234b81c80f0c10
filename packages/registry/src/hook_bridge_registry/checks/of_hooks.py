"""Checks the declared hooks themselves: their code, their files and their matchers."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from hook_bridge_registry.checks import handlers, of_matchers, script_text
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY
from hook_bridge_registry.model.declaration import BRIDGE, Declaration
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.hook_files import handled_keys, is_filter, uses_typescript_sdk
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.declared_hook import DeclaredHook


def check(
    scope: InstallScope, hooks: Sequence[Declaration], agents: Sequence[str]
) -> Iterator[Problem]:
    declared: dict[Path, list[Declaration]] = {}
    for hook in hooks:
        yield from of_matchers.check(hook, agents)
        yield from script_text.check(scope.root, hook)
        is_undeclared = hook.protocol == BRIDGE and "filter" not in hook.handler
        if is_undeclared and is_filter(scope.root, hook.event, str(hook.command)):
            message = remark(
                "{hook} replaces output, which the model gets if the hook fails.", hook
            )
            yield warning("not-a-filter", message, 'Declare it with "filter": true.')
        if hook.protocol != BRIDGE:
            yield from _script(scope, hook)
        elif hook.event not in EVENT_OF_KEY:
            fix = f"Declare it under one of {', '.join(EVENT_OF_KEY)}."
            message = remark("{hook} never runs: the Contract has no such event.", hook)
            yield fault("wrong-event", message, fix)
        elif path := DeclaredHook(str(hook.command), folder=str(scope.root)).python_file:
            declared.setdefault(Path(path), []).append(hook)
        elif hook.files[1:2] == ["node"] and uses_typescript_sdk(scope.root / hook.files[-1]):
            declared.setdefault(scope.root / hook.files[-1], []).append(hook)
    for file, declarations in declared.items():
        yield from _code(scope, file, declarations)


def _code(scope: InstallScope, path: Path, declarations: list[Declaration]) -> Iterator[Problem]:
    name = scope.name(path)
    try:
        handled = handled_keys(path, scope.root) or []
    except HookFailure as failure:
        fix = f"Mend it, or run `hook-bridge hooks remove {name}`."
        yield fault("hook-broken", f"{name} {failure}.", fix)
        return
    declared = [each.event for each in declarations]
    for key in declared:
        if key not in handled:
            message = f"{name} is declared on {key}, and its code handles {', '.join(handled)}."
            yield fault("wrong-event", message, "Remove it from the registry, and add it again.")
    if undeclared := [key for key in handled if key not in declared]:
        message = f"{name} has code for {', '.join(undeclared)}, where it is not declared."
        yield fault("event-undeclared", message, f"Run `hook-bridge hooks add {name}`.")


def _script(scope: InstallScope, hook: Declaration) -> Iterator[Problem]:
    """Check that a native script's program exists.

    The script is not run, since even a sample might make an unknown script do harm.
    """
    if not hook.command or len(hook.files) < 2:
        return
    program = hook.files[1]
    if re.match(r'"?(\./|\$\{?\w+_PROJECT_DIR)', hook.command) and not re.search("[$;&|]", program):
        program = handlers.from_root(hook, program)
        path = scope.root / program
        if not path.is_file():
            message = remark("{hook}: there is no {program}.", hook, program=program)
            yield fault("script-missing", message, "Mend its path.")
        elif not os.access(path, os.X_OK):
            message = remark("{hook}: {program} is not executable.", hook, program=program)
            yield fault("script-missing", message, f"Run `chmod +x {program}`.")
    elif re.fullmatch(r"[\w.-]+ [^;&|]*|[\w.-]+", hook.command) and not shutil.which(program):
        message = remark("{hook}: {program} is not on your PATH.", hook, program=program)
        yield warning("not-on-path", message, "Install it.")
