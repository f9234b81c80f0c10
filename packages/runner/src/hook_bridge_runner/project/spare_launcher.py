"""Writes the spare launcher, by which an entry reaches the runner if the project's launcher fails.

The spare launcher is a few lines of shell in the user's home folder, and names the runner that
wrote those lines. PowerShell and cmd each have their own, beside it.
"""

import os
import shlex
import sys
from contextlib import suppress

from hook_bridge_runner.system import folders

PATH = ".local/state/hook-bridge/launch"
"""The path from the home folder. Entries hold this path, so no variable can change it."""
POINTER = ".local/state/hook-bridge/runner"
"""The file that tells a launcher where the runner is, in case the harness's PATH does not."""
CMD_POINTER = f"{POINTER}.cmd"
"""The same for cmd, as a batch file that sets `agnos_noted`."""
_HEAD = "Written by hook-bridge. Entries run it when a project's launcher does not answer."

SET_PYTHON_PATHS_ASIDE = """\
[ -z "${PYTHONPATH+set}" ] || export HOOK_BRIDGE_PYTHONPATH="$PYTHONPATH"
[ -z "${PYTHONHOME+set}" ] || export HOOK_BRIDGE_PYTHONHOME="$PYTHONHOME"
unset PYTHONPATH PYTHONHOME"""
"""Shell code that keeps a caller's variables from steering the runner's own imports."""


def run_in_powershell(flag: str) -> str:
    """Code that starts `$runner`, and exits if it has answered.

    The runner inherits standard input, as bytes, unless the harness has piped the payload in.
    """
    return f"""\
if ($env:PYTHONPATH) {{ $env:HOOK_BRIDGE_PYTHONPATH = $env:PYTHONPATH }}
if ($env:PYTHONHOME) {{ $env:HOOK_BRIDGE_PYTHONHOME = $env:PYTHONHOME }}
Remove-Item env:PYTHONPATH, env:PYTHONHOME -ErrorAction Ignore
try {{
  $arguments = '--root', (Convert-Path -LiteralPath $agnos -ErrorAction Stop)
  $arguments += -split "{flag} $agnos_call"
  if ($agnos_in) {{
    $global:OutputEncoding = [Text.Encoding]::UTF8 # version 5.1 would pipe ASCII
    $agnos_in | & $runner @arguments
  }} else {{
    & $runner @arguments
  }}
  if ($LASTEXITCODE -eq 0) {{ exit 0 }}
}} catch {{}}"""


def run_in_cmd(flag: str, variable: str = "agnos_runner") -> str:
    """Code that starts the runner that `variable` names, and exits if it has answered."""
    return f"""\
if defined PYTHONPATH set "HOOK_BRIDGE_PYTHONPATH=%PYTHONPATH%"
if defined PYTHONHOME set "HOOK_BRIDGE_PYTHONHOME=%PYTHONHOME%"
set "PYTHONPATH="
set "PYTHONHOME="
"%{variable}%" --root "%agnos%\\." {flag} %agnos_call%
if errorlevel 0 if not errorlevel 1 exit 0"""


def write() -> None:
    """Make this runner the one that launchers fall back on. `doctor` reports a failed write."""
    if (runner := own_runner()) is None:
        return
    quoted = shlex.quote(runner)
    text = (
        f"# {_HEAD}\n{SET_PYTHON_PATHS_ASIDE}\n"
        f'[ -x {quoted} ] && {quoted} --no-launcher --root "$agnos" "$@" && exit 0\n'
    )
    with suppress(OSError):
        folders.replace(_in_home(PATH), os.fsencode(text))
        folders.replace(_in_home(POINTER), os.fsencode(f"{runner}\n"))
        folders.replace(_in_home(f"{PATH}.ps1"), _powershell_text().encode())
        if folders.SYSTEM == "windows":
            folders.replace(_in_home(f"{PATH}.cmd"), _cmd_text().encode())
            folders.replace(_in_home(CMD_POINTER), _cmd_pointer(runner))


def _powershell_text() -> str:
    return (
        f"# {_HEAD}\n"
        f'$runner = Get-Content -LiteralPath "$HOME/{POINTER}" -Encoding UTF8 -ErrorAction Ignore\n'
        f"{run_in_powershell('--no-launcher')}\n"
    )


def _cmd_text() -> str:
    return (
        f"@rem {_HEAD}\n"
        f'@call "%~dp0{os.path.basename(CMD_POINTER)}"\n'
        f'if exist "%agnos_noted%" (\n{run_in_cmd("--no-launcher", "agnos_noted")}\n)\n'
    )


def _cmd_pointer(runner: str) -> bytes:
    """cmd reads a file in the console's code page, which may lack a letter of the user's name."""
    home, path = (each.replace("%", "%%") for each in (_in_home(""), runner))
    if path.startswith(home):
        path = os.path.join("%USERPROFILE%", path.removeprefix(home))
    return f'@set "agnos_noted={path}"\n'.encode("oem", "replace")


def offer(project: str) -> None:
    """Write the spare launcher if none works, unless this runner lies inside the project."""
    with suppress(OSError):
        if os.path.exists(_in_home(PATH)) and os.path.exists(folders.read(_in_home(POINTER))[:-1]):
            return
    if not (own_runner() or "").startswith(project + os.sep):
        write()


def own_runner() -> str | None:
    import sysconfig

    beside = os.path.dirname(os.path.realpath(sys.argv[0])), sysconfig.get_path("scripts")
    name = "hook-bridge-runner" + ".exe" * (folders.SYSTEM == "windows")
    runners = (os.path.join(folder, name) for folder in beside)
    return next(filter(os.path.isfile, runners), None)


def _in_home(path: str) -> str:
    return os.path.join(os.path.expanduser("~"), path)
