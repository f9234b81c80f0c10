"""The launcher, and the commands by which entries find it and call it.

A command must stay the same from one release to the next: Codex skips a changed entry, with no
message, until the user trusts it again.
"""

import json
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from hook_bridge_registry._generated.config import Config
from hook_bridge_registry.scope import Scope
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.adapter import Adapter, NativeEvent
from hook_bridge_runner.links import Json
from hook_bridge_runner.refuse import native_refusal

NO_RUNNER = (
    "hook-bridge: hook-bridge-runner is missing or does not start, so the hooks cannot judge "
    "this. Tell the user: install hook-bridge (`uv tool install .` in a clone of it), then run "
    "`hook-bridge install` here."
)
_NO_LAUNCHER = "hook-bridge: its launcher is missing. Tell the user to run: hook-bridge install"
_POINTER = ".local/state/hook-bridge/runner"
_ROOT = '"$agnos"'


class Call(NamedTuple):
    """The runner's arguments. With no `command`, it runs the bridge hooks of the lock."""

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


def read_call(command: str) -> Call | None:
    """Undo `call_command`."""
    head, marker, rest = command.partition("hook_bridge --harness ")
    if marker and "agnos=" in head:
        with suppress(ValueError, TypeError):
            harness, _, event, *words = shlex.split(rest)
            script = words[-1] if words[-2:-1] == ["--"] else None
            pairs = (word[2:].split("=", 1) for word in (words if script is None else words[:-2]))
            options = {name.replace("-", "_"): value for name, value in pairs}
            return Call(harness, event, command=script, **options)
    return None


def call_command(scope: Scope, config: Config, call: Call) -> str:
    adapter = ADAPTERS[call.harness]
    launcher = f'"$agnos/{scope.launcher}"'
    missing = (
        f'{{ echo "{_NO_LAUNCHER}" >&2; exit 2; }}' if adapter.events[call.event].gate else "exit 0"
    )
    script = f"{find_root(scope, adapter)}; [ -f {launcher} ] || {missing}; . {launcher}"
    words = shlex.join(call.words())
    if (
        config.expands_variables
    ):  # each `$` is inside single quotes, and this parts it from its name
        words = words.replace("$", "$''")
    if config.posix_shell:
        return f"hook_bridge() {{ {script}; }}; hook_bridge {words}"
    return f"/bin/sh -c {shlex.quote(script)} hook_bridge {words}"


def find_root(scope: Scope, adapter: Adapter) -> str:
    """Shell that sets $agnos, with builtins alone on the usual path."""
    if scope.user:
        return f"agnos={_user_root(scope)}"
    start = f"${{{adapter.project_variable}:-.}}" if adapter.project_variable else "."
    found = f'[ -f "$agnos/{scope.launcher}" ]'
    # A linked worktree gets the main checkout's entries on Codex, and may lack the launcher.
    main = f"$(git -C {_ROOT} rev-parse --path-format=absolute --git-common-dir 2>/dev/null)/.."
    return (
        f'agnos={start}; until {found} || [ -e "$agnos/.git" ] || [ ! -d {_ROOT} ]; '
        f"do agnos=$agnos/..; done; {found} || agnos={main}"
    )


def _user_root(scope: Scope) -> str:
    if scope.root.is_relative_to(Path.home()):
        return "~/" + shlex.quote(scope.root.relative_to(Path.home()).as_posix())
    return shlex.quote(str(scope.root))


def anchor(scope: Scope, adapter: Adapter, config: Config) -> str:
    """What goes before a command's leading `./`, to make it start at the root."""
    if scope.user:
        return f"{_user_root(scope)}/"
    if config.expands_variables:  # Gemini CLI 0.72 would quote the bare name a second time
        return f'"${{{adapter.project_variable}}}"/'
    if adapter.project_variable:
        return f'"${adapter.project_variable}"/'
    search = f"{find_root(scope, adapter)}; printf %s {_ROOT}"
    return f'"$(/bin/sh -c {shlex.quote(search)})"/'


def script(scope: Scope, events: Iterable[tuple[Adapter, NativeEvent, bool]]) -> str:
    """The launcher's text. `events` are those of our entries, each with whether it has hooks."""
    replies: dict[str, Json | None] = {}
    for adapter, event, has_hooks in events:
        if event.gate and has_hooks:
            replies[f"{adapter.id}:{event.name}"] = native_refusal(adapter, event, NO_RUNNER)
        replies.setdefault(f"{adapter.id}:{event.name}", adapter.silence)
    cases = [
        f"    {key}) printf '%s\\n' {shlex.quote(json.dumps(reply))} ;;"
        for key, reply in sorted(replies.items())
        if reply is not None
    ]
    text = files(__package__).joinpath("launch.sh").read_text(encoding="utf-8")
    # The user's launcher runs nothing of a project's: that would bypass folder trust.
    own_runner = "" if scope.user else 'agnos_ask "$agnos/.venv/bin/hook-bridge-runner" "$@"\n'
    for name, value in {
        "NO_RUNNER": shlex.quote(NO_RUNNER),
        "POINTER": _POINTER,
        "PROJECT_RUNNER": own_runner,
        "SCOPE": "--user " * scope.user,
        "REFUSALS": "\n".join(cases),
    }.items():
        text = text.replace(f"@{name}@", value)
    return text


def note_runner() -> None:
    """Tell launchers where our runner is, for a harness whose PATH does not have it."""
    import sysconfig

    folders = (Path(sys.argv[0]).resolve().parent, Path(sysconfig.get_path("scripts")))
    found = [path for folder in folders if (path := folder / "hook-bridge-runner").is_file()]
    pointer = Path.home() / _POINTER
    with suppress(OSError):  # `doctor` shows whether the runner is found without it
        if found:
            pointer.parent.mkdir(parents=True, exist_ok=True)
            pointer.write_text(f"{found[0]}\n")
