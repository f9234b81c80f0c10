"""An entry's steps in PowerShell and in cmd, and how one line holds them for several shells.

The steps are those of `entry_command`. `set` is a silent command in all three kinds of shell, and
each reads its quotes differently:

    set cmd='& CMD& rem '; set agnos_in -d \\''; POWERSHELL; `'; POSIX

- cmd has no single quotes. It runs CMD, and the rest is a remark.
- To PowerShell, CMD is a string, and so is the `''` after the backslash. POWERSHELL exits, so POSIX
  only has to parse. `set agnos_in` keeps the payload, if the harness pipes it into the command.
- To a POSIX shell, both are strings. It goes on to POSIX, which ends the line, because Cursor
  appends a here-document.

So neither part may hold a single quote. CMD holds no double quote either, which harnesses put a
backslash before. POWERSHELL has no plain `$name`, for which Grok would skip the command.
"""

import re
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.project import registry, spare_launcher
from hook_bridge_runner.system import folders

SEARCH = r"pushd \.; .*? \{popd\}; |pushd \.& .*? popd\)& "
"""The text that depends on where the project lies within its repository."""
_DEEPEST = 64
_CURLY_QUOTES = "\u2018\u2019\u201a\u201b"
"""PowerShell takes each for a single quote."""


class Steps(NamedTuple):
    """What one entry does."""

    scope: InstallScope
    adapter: Adapter
    arguments: str
    """The runner's, with no character that a shell acts on."""
    telling_words: str | None
    advice: str
    refusal: str | None
    """The reply when there is no launcher. Without one, the entry exits with code 2."""
    silence: str | None
    """The reply for no opinion, if there must be one."""
    is_local_copy: bool


def before_posix(shells: Sequence[str], steps: Steps) -> str:
    """The text to put before a POSIX command, so that `shells` can run the line too."""
    text = ""
    if "powershell" in shells:
        text = f"set agnos_in -d \\''; {_powershell(steps, _double_quoted)}; `'; "
    return _after_cmd(steps, text) if "cmd" in shells else text


def alone(shells: Sequence[str], steps: Steps) -> str:
    """The command for a field that only Windows reads."""
    if "powershell" not in shells:
        return _cmd(steps)
    text = _powershell(steps, single_quoted)
    return _after_cmd(steps, text) if "cmd" in shells else text


def _after_cmd(steps: Steps, rest: str) -> str:
    return f"set cmd='& {_cmd(steps)}& rem '; {rest}"


def quote_for_both(word: str) -> str:
    """Quote a word for a POSIX shell, in a way that PowerShell can parse."""
    quoted = shlex.quote(word)
    if quoted == word and re.search("[@,]", word):
        return f"'{word}'"
    return re.sub(f"[{_CURLY_QUOTES}]", "'\"\\g<0>\"'", quoted)


def single_quoted(text: str) -> str:
    """A string for PowerShell."""
    return "'" + re.sub(f"['{_CURLY_QUOTES}]", r"\g<0>\g<0>", text) + "'"


def _double_quoted(text: str) -> str:
    """A string for PowerShell with no single quote in it, and no `$name`."""
    safe = re.sub("['$`\u2018-\u201e]", lambda found: f"$([char]{ord(found[0])})", text)
    return '"' + safe.replace('"', '""') + '"'


def _powershell(steps: Steps, quote: Callable[[str], str]) -> str:
    """The launchers are read as text, since an execution policy may refuse a script's file."""
    if steps.scope.user:
        root = _from_home(steps.scope.root, "~").as_posix()
        start, folder = f"set agnos {quote(root)}", f"{root}/"
    else:
        start, folder = f"{_powershell_to_root(steps, quote)}set agnos .", ""

    def read(path: str) -> str:
        word = path if re.fullmatch(r"[\w~./-]+", path) else quote(path)
        return f"gc -Raw -Lit {word} -ea 0"

    lines = [start, f"set agnos_call {quote(steps.arguments)}"]
    launchers = f"{folder}{folders.LAUNCHER}", f"~/{spare_launcher.PATH}"
    lines += [f"{read(f'{each}.ps1')} | iex" for each in launchers]
    if steps.telling_words:
        # Unlike a program's exit code, PowerShell's own `exit 2` reaches the harness.
        complain = f"[Console]::Error.Write({quote(steps.advice)}); exit 2"
        refuse = f"{quote(steps.refusal)}; exit 0" if steps.refusal else complain
        words = quote(rf"\b({steps.telling_words})\b")
        lines.append(f"if (({read(folder + registry.NAME)}) -cmatch {words}) {{{refuse}}}")
    lines += [quote(steps.silence)] if steps.silence else []
    return "; ".join([*lines, "exit 0"])


def _powershell_to_root(steps: Steps, quote: Callable[[str], str]) -> str:
    stops = " -and ".join(f"!(Test-Path {each})" for each in _tops(steps.scope))
    climb = f"1..{_DEEPEST} | % {{if ({stops}) {{cd ..}}}}; "
    if not (name := steps.adapter.project_variable):
        place = _place(steps.scope)
        descend = "" if place == "." else f"cd -Lit {quote(place)} -ea 0; "
        return f"pushd .; {climb}{descend}if (!(Test-Path {registry.NAME})) {{popd}}; "
    go = f"if (${{env:{name}}}) {{cd -Lit ${{env:{name}}} -ea 0}}; "
    if not steps.is_local_copy:
        return go
    # At the root, the shared entry has fired already. A linked worktree may have no registry.
    return (
        f"{go}if ((Test-Path .git/HEAD) -or ((Test-Path .git) -and (Test-Path {registry.NAME}))) "
        f"{{exit 0}}; {climb}if (!(Test-Path {registry.NAME})) "
        "{cd -Lit (git rev-parse --git-common-dir); cd ..}; "
    )


def _cmd(steps: Steps) -> str:
    """`pushd` stands in for quotes, because it takes a path with spaces as it is.

    Each program has its folder named, because cmd looks in the current folder first.
    """
    if steps.scope.user:
        root = _from_home(steps.scope.root, "%USERPROFILE%", _cmd_path)
        start = f"pushd {root.as_posix()}& (if errorlevel 1 exit 0)& ".replace("/", "\\")
    else:
        start = _cmd_to_root(steps)
    own, spare = (f"{e}.cmd".replace("/", "\\") for e in (folders.LAUNCHER, spare_launcher.PATH))
    lines = [
        f"echo off& {start}(for %d in (.) do set agnos=%~fd)",
        f"set agnos_call={steps.arguments}",
        f"(if exist {own} call {own})",
        f"pushd %USERPROFILE%&& (if exist {spare} call {spare})",
    ]
    if not steps.telling_words:
        return "& ".join([*lines, "exit 0"])
    words = " ".join(f"/c:{each.replace(' ', '.')}" for each in steps.telling_words.split("|"))
    lines += [
        f"popd& (if not exist {registry.NAME} exit 0)",
        rf"%SystemRoot%\System32\findstr /r {words} {registry.NAME} >nul",
        f"(if errorlevel 1 if not errorlevel 2 exit 0)& echo {steps.advice} >&2& exit 2",
    ]
    return "& ".join(lines)


def _cmd_to_root(steps: Steps) -> str:
    if steps.adapter.project_variable and not steps.adapter.hooks_wander:
        return ""  # the command starts there
    stops = "".join(f"if not exist {each} " for each in _tops(steps.scope))
    place = _cmd_path(_place(steps.scope)).replace("/", "\\")
    descend = "" if place == "." else f"cd {place}& "
    return (
        f"pushd .& (for /l %i in (1,1,{_DEEPEST}) do {stops}cd ..)& "
        f"{descend}(if not exist {registry.NAME} popd)& "
    )


def _cmd_path(path: str) -> str:
    """A path for `cd`, with a wildcard for each character that cannot be escaped here."""
    return re.sub(r"[&^()]", r"^\g<0>", re.sub(f"['\"%$|<>\n{_CURLY_QUOTES}]", "?", path))


def _tops(scope: InstallScope) -> list[str]:
    """What marks the folder at which the climb from a subfolder ends."""
    return [".git"] if scope.repository else [registry.NAME, ".git"]


def _place(scope: InstallScope) -> str:
    return scope.root.relative_to(scope.repository or scope.root).as_posix()


def _from_home(root: Path, home: str, escape: Callable[[str], str] = str) -> Path:
    if root.is_relative_to(Path.home()):
        return Path(home, escape(root.relative_to(Path.home()).as_posix()))
    return Path(escape(root.as_posix()))
