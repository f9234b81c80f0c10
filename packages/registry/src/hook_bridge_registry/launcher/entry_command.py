"""The commands by which entries find the launcher and call it.

A command must stay the same from one release to the next: Codex skips a changed entry, with no
message, until the user trusts it again. It goes through these steps:

1. Go to the registry's folder, and name it in `$agnos`.
2. Source the project's launcher, and then the user's spare one. Each exits once it has answered.
3. With neither, deny a gate for which `agnos.json` may declare a hook, and let all else pass.

The same steps for PowerShell and cmd are in `windows_command`. An administrator's entry does none
of them: see `managed_command`.
"""

import hashlib
import json
import re
import shlex
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.launcher import managed_command, windows_command
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.other_callers import for_guests
from hook_bridge_runner.harnesses.true_caller import guests_of
from hook_bridge_runner.pipeline.refuse import native_refusal
from hook_bridge_runner.project import registry, spare_launcher
from hook_bridge_runner.system import escaped_words, folders

MARKER = "hook_bridge --harness "
"""Every command of ours holds this text, just before the runner's arguments."""
_SEARCH = r"d=\$PWD; until \[ .*? \|\| cd \"\$d\"; "
_REFUSAL = r"(?<=exit 0; echo )'\{[^']*\}'"
_MAY_DIFFER = re.compile(f"{_SEARCH}|{windows_command.SEARCH}|{_REFUSAL}")
_UNQUOTED = re.compile(r"[\w ./:=-]*", re.ASCII)


class RunnerCall(NamedTuple):
    """The runner's arguments. With no `command`, the runner runs the registry's bridge hooks."""

    harness: str
    event: str
    script: str | None = None
    matcher: str | None = None
    timeout: str | None = None
    on_error: str | None = None
    cwd: str | None = None
    command: str | None = None

    def words(self) -> list[str]:
        options = {"script": self.script, "matcher": self.matcher, "timeout": self.timeout}
        options |= {"on-error": self.on_error, "cwd": self.cwd}
        words = ["--harness", self.harness, "--event", self.event]
        words += [f"--{name}={value}" for name, value in options.items() if value is not None]
        return words if self.command is None else [*words, "--", self.command]


def is_call(command: str) -> bool:
    """Whether a command is from `call_command`, even if an edit has spoiled the arguments."""
    head, marker, _ = command.partition(MARKER)
    return bool(marker) and ("agnos=" in head or managed_command.MARK in head)


def read_call(command: str) -> RunnerCall | None:
    """Read the runner's arguments out of a command from `call_command`. None for any other."""
    if is_call(command):
        with suppress(ValueError, TypeError):
            harness, _, event, *words = _words_of(command.partition(MARKER)[2])
            script = words[-1] if words[-2:-1] == ["--"] else None
            pairs = (word[2:].split("=", 1) for word in (words if script is None else words[:-2]))
            options = {name.replace("-", "_"): value for name, value in pairs}
            return RunnerCall(harness, event, command=script, **options)
    return None


def _words_of(text: str) -> list[str]:
    """`shlex` is slow, and most calls have nothing for it to do."""
    return text.split() if _UNQUOTED.fullmatch(text) else shlex.split(text)


def call_command(
    scope: InstallScope, config: Config, call: RunnerCall, *, go_to_root: str | None = None
) -> str:
    """Build an entry's command. Where the harness has no field for Windows, it runs there too.

    `go_to_root` is for the copy of an entry that runs after a start in a subfolder. It is shell
    code that replaces the usual way to the registry's folder.
    """
    adapter = ADAPTERS[call.harness]
    event = adapter.events[call.event]
    if scope.managed:
        script = managed_command.script(scope, adapter, event)
        if config.expands_variables:  # in a path, as for `words` below
            script = re.sub(r"\$(?!@)", "$''", script)
    else:
        script = _through_launcher(scope, config, adapter, event, go_to_root)
    shells = [] if scope.managed else _shells_that_share(config)
    quote = windows_command.quote_for_both if "powershell" in shells else shlex.quote
    words = " ".join(map(quote, call.words()))
    # Each `$` is in single quotes. Two more quotes keep the harness from seeing a name after the
    # `$`.
    if config.expands_variables:
        words = words.replace("$", "$''")
    if not config.posix_shell:
        posix = f"/bin/sh -c {quote(script)} hook_bridge {words}"
    elif "powershell" in shells:  # which must be able to parse what it never runs
        if any(not CONFIGS[each.id].posix_shell for each in guests_of(adapter.id)):
            script = f'[ -z "${{ZSH_VERSION-}}" ] || emulate sh; {script}'  # the user's own shell
        posix = f"eval {quote(f'hook_bridge() {{ {script}; }}')}; hook_bridge {words}"
    else:
        posix = f"hook_bridge() {{ {script}; }}; hook_bridge {words}"
    if not shells:
        return posix
    steps = _windows_steps(scope, config, call, is_local_copy=go_to_root is not None)
    return windows_command.before_posix(shells, steps) + posix


def windows_field(scope: InstallScope, config: Config, call: RunnerCall) -> dict[str, str]:
    """The handler's field for Windows, if the harness has one."""
    if scope.managed or not (config.windows and config.windows.field):
        return {}
    steps = _windows_steps(scope, config, call)
    return {config.windows.field: windows_command.alone(config.windows.shells, steps)}


def _shells_that_share(config: Config) -> list[str]:
    """The shells of Windows that get the same command as a POSIX shell."""
    windows = config.windows
    return [e for e in windows.shells if e != "bash"] if windows and not windows.field else []


def _windows_steps(
    scope: InstallScope, config: Config, call: RunnerCall, *, is_local_copy: bool = False
) -> windows_command.Steps:
    adapter = ADAPTERS[call.harness]
    event, words = adapter.events[call.event], call.words()
    return windows_command.Steps(
        scope=scope,
        adapter=adapter,
        arguments=" ".join([*words[:4], *escaped_words.pack(words[4:])]),
        telling_words=registry.telling_words(event.event),
        advice=_advice(scope),
        refusal=_refusal(scope, config, adapter, event),
        silence=_silence(config, adapter, event),
        is_local_copy=is_local_copy,
    )


def _through_launcher(
    scope: InstallScope,
    config: Config,
    adapter: Adapter,
    event: NativeEvent,
    go_to_root: str | None,
) -> str:
    # The command keeps the current folder, which tells the runner the event's project.
    if scope.user:
        start, folder = f"agnos={_user_root(scope)}", '"$agnos"/'
    else:
        start, folder = f"{go_to_root or _go_to_root(scope, adapter)}agnos=.", ""
    # Gemini CLI and Qwen Code fill in a plain `$f` themselves, and Grok skips a command with one.
    # Apple's /bin/sh exits on sourcing a file that it cannot read, even under `command`.
    file = '"${f-}"'
    return (
        f"{start}; for f in {folder}{folders.LAUNCHER} ~/{spare_launcher.PATH}; "
        f"do [ -r {file} ] && command . {file}; done; "
        f"{_last_resort(scope, config, adapter, event, folder)}"
    )


def name_for(scope: InstallScope, call: RunnerCall) -> str:
    """The name that a harness shows for our entry.

    Qwen Code 0.35 runs only one of an event's entries that share a name, so a script's name has a
    digest of all its arguments.
    """
    name = f"hook-bridge{scope.flag}"
    if call.command is None:
        return name
    digest = hashlib.sha256(ascii(call.words()).encode()).hexdigest()[:6]
    return f"{name}: {' '.join(call.command.split()):.40} [{digest}]"


def is_same_command(found: str, rendered: str) -> bool:
    """Whether two commands differ at most in where the project lies within its repository.

    The last resort's reply may differ too, since it grows with each guest that must obey it.
    """
    return _MAY_DIFFER.sub("", found) == _MAY_DIFFER.sub("", rendered)


def _go_to_root(scope: InstallScope, adapter: Adapter) -> str:
    """Shell that changes to the folder whose entries the harness is running.

    The search climbs to the top of the repository, so that it passes a vendored project by.
    """
    if adapter.project_variable:
        return f'cd "${{{adapter.project_variable}:-.}}"; '
    stop = "-e .git" if scope.repository else f"-e {registry.NAME} -o -e .git"
    place = scope.root.relative_to(scope.repository or scope.root).as_posix()
    arrive = f"[ -e {registry.NAME} ]" if place == "." else f"cd ./{shlex.quote(place)} 2>&-"
    return (
        f'd=$PWD; until [ {stop} -o . -ef .. ]; do cd -P .. || break; done; {arrive} || cd "$d"; '
    )


def _last_resort(
    scope: InstallScope, config: Config, adapter: Adapter, event: NativeEvent, folder: str
) -> str:
    silence = _silence(config, adapter, event)
    leave = f"echo {shlex.quote(silence)}; exit 0" if silence else "exit 0"
    if (words := registry.telling_words(event.event)) is None:
        return leave
    leave = f"{{ {leave}; }}" if silence else leave
    reply = _refusal(scope, config, adapter, event)
    refuse = f"echo {shlex.quote(reply)}" if reply else f"echo {_advice(scope)} >&2; exit 2"
    return f'grep -qswE "{words}" {folder}{registry.NAME} || {leave}; {refuse}'


def _silence(config: Config, adapter: Adapter, event: NativeEvent) -> str | None:
    """The reply for no opinion, where a harness may block a call on an empty one."""
    return json.dumps(adapter.silence) if event.gate and config.needs_output else None


def _advice(scope: InstallScope) -> str:
    return f"No launcher: run hook-bridge install{scope.flag}"


def _refusal(
    scope: InstallScope, config: Config, adapter: Adapter, event: NativeEvent
) -> str | None:
    """The reply of an entry that has no launcher. None where exit code 2 says as much."""
    if event.gate and not (event.scripts.blocked and config.shows_blocking_text):
        return _native_refusal(adapter.id, event.name, _advice(scope))
    return None


@cache  # each wrapped script of an event has the same
def _native_refusal(harness: str, event: str, advice: str) -> str:
    adapter = ADAPTERS[harness]
    return json.dumps(native_refusal(adapter, for_guests(adapter, adapter.events[event]), advice))


def _user_root(scope: InstallScope) -> str:
    if scope.root.is_relative_to(Path.home()):
        return "~/" + shlex.quote(scope.root.relative_to(Path.home()).as_posix())
    return shlex.quote(str(scope.root))


def anchor(scope: InstallScope, adapter: Adapter, config: Config) -> str:
    """The text to put before a command's leading `./`, so that the path starts at the root."""
    if scope.user:
        return f"{_user_root(scope)}/"
    if config.expands_variables:  # Gemini CLI 0.72 would quote the bare name a second time
        return f'"${{{adapter.project_variable}}}"/'
    if adapter.project_variable:
        return f'"${adapter.project_variable}"/'
    return f'"$(/bin/sh -c {shlex.quote(_go_to_root(scope, adapter) + "pwd")})"/'
