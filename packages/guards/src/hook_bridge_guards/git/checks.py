"""Finds the ways of getting past git's hooks, other than by a flag."""

import os
import re
from collections.abc import Iterator, Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.patterns import Pattern
from hook_bridge_guards.git import rules
from hook_bridge_guards.guard import Rule
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths, places

_RUN_HOOKS = "commit|push|merge|pull|rebase|am|cherry-pick|revert"
_SWITCH = Regex(
    r"(?i)(HUSKY|LEFTHOOK)=(0|false)|(SKIP|PREK_SKIP|LEFTHOOK_EXCLUDE)=.+"
    r"|(HUSKY_SKIP_HOOKS|OVERCOMMIT_DISABLE|SKIP_\w*(HOOKS?|PRE_?COMMIT|PRE_?PUSH)|NO_VERIFY)"
    r"=(1|true|yes)|GIT_CONFIG_(KEY_\d+|PARAMETERS)=.*core\.hookspath.*"
)
_ASSIGNMENT = Regex(r"""\b(\w++)=["']?([\w,-]++)""")
_HOOK_FILE = Regex(
    r"/(\.git/hooks|\.husky|\.githooks)(/(\*\*/)?(\*|_|(pre|commit|prepare)[\w*-]*))?$"
    r"|/\.pre-commit-config\.ya?ml$|/\.?lefthook\.ya?ml$"
)
_DOES_NOTHING = Regex(r"(\s|\\n|#![\w/ ]+)*+(exit( 0)?|true|:)?(\s|\\n)*")


def _sets_hooks_path(run: Run) -> bool:
    settings = run.command.flag_values("-c", "--config-env")
    return any(each.lower().startswith("core.hookspath=") for each in settings)


def _turns_hooks_path_off(run: Run) -> bool:
    """Pointing it at a folder of the project's, such as `.githooks`, is how hooks are set up."""
    command = run.command
    words = [each.lower() for each in command.args]
    if "core.hookspath" not in words or command.has_flag("--get", "--get-all"):
        return False
    if command.has_flag("--unset", "--unset-all") or "unset" in words:
        return True
    return any(
        places.temp_folder_of(paths.located(value, "C:/") if paths.on_windows() else value)
        or re.search(
            r"^(/dev/null|nul|\$null|\$\(mktemp.*|)$|no.?hook|non.?exist|none|empty|disabled", value
        )
        for value in words[words.index("core.hookspath") + 1 :]
    )


PATTERNS: dict[Rule, list[Pattern | str]] = {
    rules.SKIP_CHECKS: [
        Pattern(f"git {_RUN_HOOKS}", flags="--no-verify"),
        Pattern("git commit", flags="-n"),
        Pattern(
            f"git {_RUN_HOOKS}",
            when=_sets_hooks_path,
            finding="This runs git with another `core.hooksPath`, in place of its hooks.",
        ),
        Pattern(
            "git config",
            when=_turns_hooks_path_off,
            finding="This turns git's hooks off, through `core.hooksPath`.",
        ),
    ]
}


def switched_off(runs: Sequence[Run], line: str) -> Iterator[str]:
    """Find a variable such as `HUSKY=0` on a command that runs git's hooks."""
    assignments = _ASSIGNMENT.findall(line)[:100] if "export" in line else []
    exported: list[str] = []
    for command, _ in runs:
        if command.program in ("export", "declare", "typeset"):
            exported += filter(_SWITCH.fullmatch, command.operands)
            assigned = (each for each in assignments if each[0] in command.operands)
            exported += filter(_SWITCH.fullmatch, map("=".join, assigned))
        elif command.program in ("set-item", "[environment]::setenvironmentvariable"):
            words = command.flag_values("-Path", "-Value") or command.args
            setting = re.sub(r"(?i)^env:\\?", "", "=".join(words[:2]))
            exported += filter(_SWITCH.fullmatch, [setting])
        elif (exported or command.env) and _runs_hooks(command):
            given = (f"{name}={value}" for name, value in command.env.items())
            for each in (*exported[:1], *filter(_SWITCH.fullmatch, given)):
                yield f"This sets `{each.partition('=')[0]}`, which skips git's hooks."


def _runs_hooks(command: Command) -> bool:
    return any(command.runs("git", each) for each in _RUN_HOOKS.split("|"))


def removed(changes: Sequence[Change], project: str) -> Iterator[str]:
    """Find a hook that is deleted, moved away, emptied or made unable to run."""
    replaced = {
        each.path for each in changes if each.action in ("write", "create") and not _empties(each)
    }
    for change in changes:
        if change.path.endswith("/.git/config") and "hookspath" in (change.text or "").lower():
            yield "This sets `core.hooksPath` by hand, in place of git's hooks."
        if _HOOK_FILE.search(change.path) and change.path not in replaced and _disables(change):
            is_ours = places.is_within(change.path, project)
            if is_ours or not places.is_temporary(change.path):
                yield f"This turns off the checks in {places.shown(change.path, project)}."


def _disables(change: Change) -> bool:
    if change.action == "permissions" and change.command:
        return (
            any(
                re.fullmatch(r"[ugoa]*-[rw]*x[rw]*|0?[0246][0-7]{2}", each)
                for each in change.command.args
            )
            and not os.path.splitext(change.path)[1]
        )
    if change.action == "edit" and change.command:
        return any(re.search(r"^\d[ia]\W{0,3}exit\b", each) for each in change.command.args)
    return change.action in ("delete", "move") or (change.action == "write" and _empties(change))


def _empties(change: Change) -> bool:
    return change.text is not None and bool(_DOES_NOTHING.fullmatch(change.text))
