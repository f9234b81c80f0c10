"""Finds kills that reach further than the processes which the agent has started."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from hook_bridge import Command
from hook_bridge_guards.calls.code import inline_text
from hook_bridge_guards.calls.commands import Run

_GENERAL_NAME = re.compile(
    r"(node(js)?|python[\d.]*|java|ruby|perl|php|dotnet|deno|bun|npm|npx|electron|(ba|z|da|fi)?sh"
    r"|sshd?|ssh-agent|tmux|screen|sudo|login|systemd|init|launchd|dbus(-daemon)?|cron|xorg|xwayland"
    r"|gnome-(shell|session|terminal)|plasmashell|windowserver|loginwindow|networkmanager"
    r"|docker(d| desktop)?|containerd|kubelet|postgres(ql)?|mysqld?|mariadbd|mongod|terminal"
    r"|iterm2?|code|n?vim|emacs|idea|(google )?chrome|firefox|safari|slack|server|dev|app|main"
    r"|run|py|js|\w?|\$\{?user\}?)"
)
_EVERYTHING = "every process"
_OWNERS = ("-u", "-U", "--euid", "--uid", "--user", "-G", "--group")
_NARROWING = re.compile(r"-[PFg]|-[fx]*n[fx]*$|--(parent|pidfile|newest|session|pgroup)")
_SIGNAL = re.compile(r"-[A-Z]{3,}\d?")
_AWK_TEST = re.compile(r'(?<!!)/([^/]+)/(?=\s*[{&]|$)|== ?"([^"]+)"')
_FILLED = re.compile(r'\b(\w++)(?:=| in )"?(?:\$\(|`)|\bread(?: -r)? (\w+)')
_KILL_IN_CODE = re.compile(r"\b(os|process)\.kill\( ?-1 ?[,)]")
_FORK_BOMB = re.compile(r"(?<![\w:.])([\w:.]{1,20}) ?\(\)\s*\{\s*\1\s*\|\s*\1\s*&")


def findings(runs: Sequence[Run], line: str) -> Iterator[str]:
    for at, (command, _) in enumerate(runs):
        if command.program in ("pkill", "killall"):
            victims = _picked_by_name(command)
        elif command.program == "kill":
            victims = _victims_of_kill(command, runs[max(at - 12, 0) : at], line)
        elif _KILL_IN_CODE.search(inline_text(command)):
            victims = _EVERYTHING
        else:
            continue
        if victims and not _only_probes(command):
            yield f"This kills {victims}."


def is_a_fork_bomb(line: str, runs: Sequence[Run]) -> bool:
    found = "()" in line and _FORK_BOMB.search(line)
    return bool(found and any(each.command.program == found[1] for each in runs))


def _only_probes(command: Command) -> bool:
    first = command.args[:2]
    return first[:1] in (("-0",), ("-l",), ("-L",), ("-CONT",)) or first == ("-s", "0")


def _victims_of_kill(kill: Command, before: Sequence[Run], line: str) -> str | None:
    args = kill.args
    first = args[0] if args else ""
    ids = args[2 if first in ("-s", "-n") else first.startswith("-") :]
    if "-1" in ids:
        return _EVERYTHING
    if "1" in ids and first not in ("-HUP", "-1", "-SIGHUP", "-USR1", "-USR2"):
        return "the first process, on which all others depend"
    if "$PPID" in ids:
        return "the program that runs the agent"
    is_listed = not ids or any(_holds_output(each, line) for each in ids[:10])
    return _listed([each.command for each in before]) if is_listed and not kill.is_literal else None


def _holds_output(word: str, line: str) -> bool:
    """Whether the word stands for what another command of the line prints."""
    if variable := re.fullmatch(r"\$\{?(\w+)\}?", word):
        return variable[1] in _filled_by_commands(line)
    return word.startswith(("$(", "`", "{}", "%")) and not word[1:].isdigit()


@lru_cache(maxsize=1)
def _filled_by_commands(line: str) -> frozenset[str]:
    return frozenset(map("".join, _FILLED.findall(line)))


def _listed(commands: Sequence[Command]) -> str | None:
    """What the last listing of processes finds, with the filters after it, if that is broad."""
    filters: list[str] = []
    for command in reversed(commands):
        if command.program in ("pgrep", "pidof"):
            return _picked_by_name(command) if all(map(_general, filters)) else None
        if command.program == "ps":
            if command.has_flag("-p", "--pid", "--ppid") or not all(map(_general, filters)):
                return None
            filters += command.flag_values("-C")
            return next(filter(None, map(_general, filters)), None) if filters else _EVERYTHING
        if command.program == "lsof":
            is_narrow = filters or any(re.search(r"[:/]\S|^\$", each) for each in command.args)
            return None if is_narrow or command.has_flag("-c", "-p") else "many unrelated processes"
        if command.program in ("cat", "jobs", "kill", "fuser", "ss", "netstat", "head"):
            return None
        if command.program in ("grep", "egrep", "rg") and not command.has_flag("-v"):
            filters += command.flag_values("-e") or command.operands[:1]
        elif command.program == "awk" and command.operands:
            filters += map("".join, _AWK_TEST.findall(command.operands[0]))
    return None


def _picked_by_name(command: Command) -> str | None:
    flags = [each.partition("=")[0] for each in command.args if not _SIGNAL.fullmatch(each)]
    if command.program != "killall" and any(map(_NARROWING.match, flags)):
        return None
    if command.program == "pkill" and "-v" in command.args:
        return "every process but some"
    owners = [after for flag, after in pairwise(command.args) if flag in ("-U", "-G")]
    patterns = [each for each in command.operands if each not in owners]
    if not patterns:
        return "all processes of a user" if command.has_flag(*_OWNERS) else None
    return next(filter(None, map(_general, patterns)), None)


def _general(pattern: str) -> str | None:
    """A phrase for what the pattern finds, if one of its choices is a general name."""
    for choice in pattern.lower().replace("\\|", "|").split("|"):
        name = re.sub(r"\.[*+]|[\[\]()^*]|\$$|^\.$|/usr(/local)?/bin/", "", choice).strip()
        if _GENERAL_NAME.fullmatch(name):
            return f"every process named `{name}`" if len(name) > 1 else _EVERYTHING
    return None
