"""Works out what covers a shell script or a command line."""

import os
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence

from hook_bridge import BoundaryError, Command, shell
from hook_bridge_runner.system import folders
from hook_bridge_work.audit.project import (
    PLUGIN,
    PREFLIGHT,
    TEST_RUNNER,
    WRAPPER,
    Cover,
    Project,
    either,
)
from hook_bridge_work.record.classifier import READ, UNKNOWN

_INTERPRETER = re.compile(r"python[\d.]*|(?:ba|da|k|z)?sh|source|\.")
_SCRIPT_RUNNERS = ("bun", "npm", "pnpm", "yarn")
_HARMLESS = (".", "exec", "export", "local", "readonly", "set", "shopt", "source", "trap", "umask")
# The analysis also lists the command that one of these starts.
_STARTERS = ("cross-env", "env", "nice", "nohup", "npx", "sudo", "time", "timeout", "uvx")
_ITSELF = re.compile(r"\$\{?(?:0|BASH_SOURCE)")
_OWN_FOLDER = re.compile(r"""\$\(dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE)(?:\[0])?\}?"?\)""")


def of_command_line(project: Project, text: str, folder: str) -> Cover:
    """The cover of a command line that runs in `folder`, a path from the project's root."""
    here = os.path.join(project.root, folder)
    tool = shell(_OWN_FOLDER.sub(".", text), cwd=here)
    functions = set(re.findall(r"(?m)^\s*(?:function\s+)?([\w-]+)\s*\(\)", text))
    parts: list[Cover] = []
    try:
        commands = tool.commands
    except BoundaryError:
        return Cover(doubt="the script is too long to read")
    for command in _outermost(commands):
        if command.program in functions:
            continue
        cover = _of_command(project, command, folder)
        if cover and cover.sure and any(map(_ITSELF.match, command.args)) and not parts:
            return cover  # the script runs itself again, as a step
        parts += [cover] if cover and not cover.only_reads else []
    if not parts:
        return Cover(only_reads=tool.is_read_only)
    whole = either(parts)
    if whole.sure or not whole.partly:
        return whole
    if any(each.outside and not each.sure for each in parts):
        return whole._replace(partly=frozenset())
    return whole


def _outermost(commands: Sequence[Command]) -> Iterator[Command]:
    """The commands, without those that a `hook-bridge work run` before them starts."""
    inside: list[str | None] = []
    for each in commands:
        if inside and (each.program == inside[0] or each.program is None):
            del inside[0]
            continue
        yield each
        inside = []
        if each.program == "hook-bridge":
            alone = shell(shlex.join([each.program, *each.args]))
            inside = [started.program for started in alone.commands[1:]]


def _of_command(project: Project, command: Command, folder: str) -> Cover | None:
    program, words = command.program or "", command.args
    if program == "hook-bridge" and words[:2] == ("work", "run"):
        own = words[: words.index("--")] if "--" in words else words
        return Cover(frozenset([PREFLIGHT if "--preflight" in own else WRAPPER]))
    if program == "pytest" or (program.startswith("python") and words[:2] == ("-m", "pytest")):
        if project.records_pytest or any(each.endswith(PLUGIN) for each in words):
            return Cover(frozenset([TEST_RUNNER]))
        return Cover(outside="pytest", remark="pytest runs without the plugin")
    if command.folder:
        folder = folders.relative(command.folder, project.root)
    for each in _entries_run(project, command, folder):
        if entry := project.entries.get(posixpath.normpath(each)):
            return project.cover_of(entry)
    if command.work == READ or program in _HARMLESS + _STARTERS or _starts_another(command):
        return None
    return Cover(outside=None if command.work == UNKNOWN else program)


def _starts_another(command: Command) -> bool:
    if command.program in ("sh", "bash"):
        return command.has_flag("-c")
    return any(command.runs(each, "run") for each in ("uv", "poetry", "pdm", "pipenv"))


def _entries_run(project: Project, command: Command, folder: str) -> list[str]:
    """The ids of the entry points that a command may run."""
    program, words = command.program or "", command.args
    first = next((each for each in words if not each.startswith("-")), "")
    if program in _SCRIPT_RUNNERS:
        names = [each for each in command.operands if each not in ("run", "run-script")]
        return [f"{folder}/package.json:{each}" for each in names[:1]]
    if program == "nox":
        names = command.flag_values("-s", "--session", "-e") or list(words[1:])
        return [f"{folder}/noxfile.py:{names[0]}"] if len(names) == 1 else []
    if program.startswith("python") and words[:1] == ("-m",):
        modules = (f"{first}.__main__", first)
        return [path for each in modules if (path := project.modules.find(each, f"{folder}/x"))]
    if _INTERPRETER.fullmatch(program):
        return [f"{folder}/{first}", first]
    if program in project.programs:
        return [project.programs[program]]
    # The analysis keeps only the program's name, which must then be that of one script.
    scripts = [each for each in project.entries if posixpath.basename(each) == program]
    return scripts if len(scripts) == 1 and command.work == UNKNOWN else []
