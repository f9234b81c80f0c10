"""Finds kills that reach further than the processes which the agent has started."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from hook_bridge import Command
from hook_bridge_guards.calls.code import Code, inline_text
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.system import windows_kills

_GENERAL_NAME = Regex(
    r"(node(js)?|python[\d.]*|java|ruby|perl|php|dotnet|deno|bun|npm|npx|electron|(ba|z|da|fi)?sh"
    r"|sshd?|ssh-agent|tmux|screen|sudo|login|systemd|init|launchd|dbus(-daemon)?|cron|xorg|xwayland"
    r"|gnome-(shell|session|terminal)|plasmashell|windowserver|loginwindow|networkmanager"
    r"|docker(d| desktop)?|containerd|kubelet|postgres(ql)?|mysqld?|mariadbd|mongod|terminal"
    r"|iterm2?|code|n?vim|emacs|idea|(google )?chrome|firefox|safari|slack|server|dev|app|main"
    r"|explorer|svchost|lsass|csrss|smss|winlogon|wininit|services|dwm|conhost|cmd|powershell|pwsh"
    r"|windowsterminal|msedge|devenv|msmpeng|sqlservr|w3wp|pythonw|javaw|wsl"
    r"|run|py|js|\w?|\$\{?user\}?)"
)
_EVERYTHING = "every process"
_OWNERS = ("-u", "-U", "--euid", "--uid", "--user", "-G", "--group")
_NARROWING = Regex(r"-[PFg]|-[fx]*n[fx]*$|--(parent|pidfile|newest|session|pgroup)")
_SIGNAL = Regex(r"-[A-Z]{3,}\d?")
_AWK_TEST = Regex(r'(?<!!)/([^/]+)/(?=\s*[{&]|$)|== ?"([^"]+)"')
_FILLED = Regex(r'\b(\w++)(?:=| in )"?(?:\$\(|`)|\bread(?: -r)? (\w+)')
_KILL_IN_CODE = Regex(r"\b(os|process)\.kill\( ?-1 ?[,)]")
_LISTS_IN_CODE = Regex(r"\b(process_iter|psutil\.pids|psList)\(")
_KILLS_EACH = Regex(r"\.(kill|terminate)\(")
_FIELDS = ("", "name", "username", "cmdline", "exe", "pid")
_LIST_EVERYONES = ("ss", "netstat", "nvidia-smi", "rocm-smi")
_STATE_OR_RANGE = Regex(r"(?i)tcp:[a-z^]|:\d{1,4}-\d{5}$|^/dev/nvidia")
_ANY_LINE = Regex(r"LISTEN|ESTAB\w*|.{0,6}pid=.*|\^?(\[0-9\]|\\d)[\\+*]*")
_FORK_BOMB = Regex(r"(?<![\w:.])([\w:.]{1,20}) ?\(\)\s*\{\s*\1\s*\|\s*\1\s*&")


def findings(runs: Sequence[Run], line: str) -> Iterator[str]:
    for at, (command, _) in enumerate(runs):
        if command.program in ("pkill", "killall"):
            victims = _picked_by_name(command)
        elif command.program == "kill":
            victims = _victims_of_kill(command, runs[max(at - 12, 0) : at], line)
        elif windows_kills.may_kill(command):
            before = [each.command for each in runs[max(at - 12, 0) : at]]
            names = windows_kills.names_picked(command, before, line)
            victims = next(filter(None, map(_general, names)), None)
        else:
            victims = _victims_of_code(inline_text(command))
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
            return None if command.has_flag("-c", "-p") else _unless_narrowed(command, filters)
        if command.program in _LIST_EVERYONES:
            return _unless_narrowed(command, filters)
        if command.program in ("cat", "jobs", "kill", "fuser", "head"):
            return None
        if command.program in ("grep", "egrep", "rg") and not command.has_flag("-v"):
            filters += command.flag_values("-e") or command.operands[:1]
        elif command.program == "awk" and command.operands:
            filters += map("".join, _AWK_TEST.findall(command.operands[0]))
    return None


def _unless_narrowed(listing: Command, filters: Sequence[str]) -> str | None:
    """For a listing of sockets, open files or GPU jobs, which a port or a path narrows."""
    words = [each for each in listing.args if not _STATE_OR_RANGE.search(each)]
    is_narrow = any(re.search(r"[:/]\S|^\$|port", each) for each in words)
    picks_some = any(not _ANY_LINE.fullmatch(each) and not _general(each) for each in filters)
    return None if is_narrow or picks_some else "many unrelated processes"


def _victims_of_code(text: str) -> str | None:
    """Of `os.kill(-1)`, and of a loop over all processes that tests at most a general name."""
    if "kill" not in text and "terminate" not in text:
        return None
    code = Code.read(text)
    if _KILL_IN_CODE.search(code.outline):
        return _EVERYTHING
    if not _LISTS_IN_CODE.search(code.outline) or not _KILLS_EACH.search(code.outline):
        return None
    tests = " ".join(re.findall(r"\bif\b[^\n]*|\.filter\([^\n]*", code.outline))
    names = [each for each in code.strings_in(tests) if each.strip() not in _FIELDS]
    if "username" in text and not re.search(r"cmdline|(?<!user)name|exe|cwd", text):
        return "all processes of a user"
    if names and all(map(_general, names)) and not re.search(r"port|cwd|ppid|parent", tests):
        return _general(names[0])
    return None if tests else _EVERYTHING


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
        name = re.sub(r"\.[*+]|[\[\]()^*]|\$$|^\.$|/usr(/local)?/bin/|\.exe$", "", choice).strip()
        if _GENERAL_NAME.fullmatch(name):
            return f"every process named `{name}`" if len(name) > 1 else _EVERYTHING
    return None
