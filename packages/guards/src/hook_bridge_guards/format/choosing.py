"""Chooses the command that formats a file."""

import fnmatch
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from hook_bridge import ToolAfterContext
from hook_bridge_guards.format.formatters import BY_SUFFIX, Formatter
from hook_bridge_guards.targets.disk import text_of

_OWN_PROGRAMS = (
    ".venv/bin",
    "venv/bin",
    ".venv/Scripts",
    "venv/Scripts",
    "node_modules/.bin",
    "vendor/bin",
)
_INSTALLED_CODE = frozenset({".git", ".venv", "venv", "node_modules", "vendor"})


class Job(NamedTuple):
    """A command that lacks only the names of its files."""

    words: tuple[str, ...]
    folder: Path


def job_for(path: Path, project: Path, ctx: ToolAfterContext) -> Job | None:
    """The option's command, or else that of the nearest configuration, if it is installed."""
    folders = [each for each in path.parents if each.is_relative_to(project)]
    is_trusted = ctx.options.get("projectPrograms", True)
    named = os.path.join(ctx.project_dir, path.relative_to(project))
    for glob, command in reversed(ctx.options.get("commands", {}).items()):
        if ctx.tool.touches(glob, among=[named]):
            if not (words := shlex.split(command)):
                return None
            program = _installed(words[0], folders, is_trusted)
            if program is None:
                raise FileNotFoundError(f"{words[0]} is not installed")
            return Job((program, *words[1:]), project)
    if _INSTALLED_CODE.intersection(path.relative_to(project).parts):
        return None
    for folder in folders:
        for formatter in BY_SUFFIX.get(path.suffix.lower(), ()):
            if _is_set_up(formatter, folder):
                name, *flags = formatter.command.split()
                program = _installed(name, folders, is_trusted)
                if program is None or (formatter.runs_project_code and not is_trusted):
                    return None
                if name == "rustfmt":
                    flags += _rust_edition(folders)
                return Job((program, *flags), _working_folder(name, folder, folders))
    return None


def _is_set_up(formatter: Formatter, folder: Path) -> bool:
    names = os.listdir(folder)
    return any(fnmatch.filter(names, each) for each in formatter.configs.split()) or any(
        re.search(pattern, text_of((folder / name).as_posix()), re.MULTILINE)
        for glob, pattern in formatter.mentions
        for name in fnmatch.filter(names, glob)
    )


def _installed(name: str, folders: list[Path], is_trusted: bool) -> str | None:
    """The project's own copy of a program, or else the one on the `PATH`."""
    project = folders[-1]
    if "/" in name or os.sep in name:
        start = project if is_trusted else Path.home()
        return _program_at(start / os.path.expanduser(name))
    places = [each for each in os.get_exec_path() if os.path.isabs(each)]
    if is_trusted:
        places[:0] = [str(folder / each) for folder in folders for each in _OWN_PROGRAMS]
    else:
        places = [each for each in places if not Path(each).resolve().is_relative_to(project)]
    # Given a bare name, `which` on Windows looks in the current folder first.
    return next(filter(None, (_program_at(Path(each, name)) for each in places)), None)


def _program_at(path: Path) -> str | None:
    endings = (".exe", ".cmd", ".bat")
    if os.name != "nt" or path.suffix.lower() in endings:
        return shutil.which(str(path))
    return next(filter(os.path.isfile, (f"{path}{each}" for each in endings)), None)


def _working_folder(name: str, configured: Path, folders: list[Path]) -> Path:
    """Prettier reads the list of files to leave alone only from the folder that it runs in."""
    ignoring = (each for each in folders if (each / ".prettierignore").is_file())
    return next(ignoring, configured) if name == "prettier" else configured


def _rust_edition(folders: list[Path]) -> list[str]:
    """Without Cargo, rustfmt takes code for the edition of 2015."""
    for folder in folders:
        if found := re.search(
            r'(?m)^edition *= *"(\d+)"', text_of(f"{folder.as_posix()}/Cargo.toml")
        ):
            return ["--edition", found[1]]
    return []
