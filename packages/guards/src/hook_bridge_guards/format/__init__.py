"""The `format` guard: runs the project's own formatter on the files that a tool has changed."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from hook_bridge import AddContext, ToolAfterContext, add_context, hook
from hook_bridge_guards.format.choosing import Job, job_for
from hook_bridge_guards.guard import Guard, Option
from hook_bridge_guards.targets.paths import judge_from

SECONDS = 8.0
"""How long all the formatters of one call may take together."""
_MAX_ERROR = 1500
# Some programs are stand-ins that would fetch the real one on first use.
_OFFLINE = {
    "COREPACK_ENABLE_NETWORK": "0",
    "GOTOOLCHAIN": "local",
    "MISE_AUTO_INSTALL": "0",
    "MISE_NOT_FOUND_AUTO_INSTALL": "0",
    "RUSTUP_AUTO_INSTALL": "0",
    "TFENV_AUTO_INSTALL": "false",
    "DENO_NO_UPDATE_CHECK": "1",
    "NO_COLOR": "1",
}


@hook
def format_changed_files(ctx: ToolAfterContext) -> list[AddContext]:
    if ctx.tool.kind != "file_write" or ctx.failed:
        return []
    judge_from(ctx)
    project = Path(os.path.realpath(ctx.project_dir))
    jobs: dict[Job, list[Path]] = {}
    notes = []
    for path in dict.fromkeys(Path(os.path.realpath(each)) for each in ctx.tool.paths):
        try:
            if project in path.parents and path.is_file() and (job := job_for(path, project, ctx)):
                jobs.setdefault(job, []).append(path)
        except (OSError, ValueError) as error:
            notes.append(f"Could not format {path.relative_to(project)}: {error}.")
    deadline = time.monotonic() + SECONDS
    for job, paths in jobs.items():
        notes += _format(job, paths, project, deadline)
    return [add_context("\n".join(notes))] if notes else []


def _format(job: Job, paths: list[Path], project: Path, deadline: float) -> list[str]:
    """Run one job, and return what the model needs to know of it."""
    before = {path: _contents(path) for path in paths}
    error = _run(job, paths, deadline - time.monotonic())
    notes = [
        f"{path.relative_to(project).as_posix()} was reformatted. Read it before you edit it again."
        for path in paths
        if _contents(path) != before[path]
    ]
    if error:
        names = ", ".join(str(path.relative_to(project)) for path in paths)
        program = os.path.basename(job.words[0]).removesuffix(".exe")
        notes.append(f"{program} could not format {names}:\n{error}")
    return notes


def _run(job: Job, paths: list[Path], seconds: float) -> str:
    """Return the error, if there is one. No shell reads the names, and none looks like a flag."""
    is_read_by_cmd = job.words[0].lower().endswith((".cmd", ".bat"))  # as npm's programs are
    if is_read_by_cmd and any(re.search(r"[&|<>^%!]", str(each)) for each in paths):
        return "cmd would take a part of the name for a command."
    try:
        process = subprocess.Popen(
            [*job.words, *paths],
            cwd=job.folder,
            env=os.environ | _OFFLINE,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            process_group=None if sys.platform == "win32" else 0,
        )
    except OSError as error:
        return str(error)
    with process:
        try:
            output = process.communicate(timeout=max(seconds, 0))[0].strip()
        except subprocess.TimeoutExpired:
            _kill_with_its_children(process)
            return f"It took more than {SECONDS:g} seconds."
    if process.returncode == 0:
        return ""
    return output[:_MAX_ERROR] or f"It exited with {process.returncode}."


def _kill_with_its_children(process: subprocess.Popen[str]) -> None:
    if sys.platform == "win32":
        taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
        subprocess.run([taskkill, "/f", "/t", "/pid", str(process.pid)], capture_output=True)
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGKILL)


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


GUARD = Guard(
    "format",
    "Runs the project's own formatter on each file that a file tool changes",
    (format_changed_files,),
    options={
        "commands": Option(
            "object of strings",
            "For each glob, the command that formats such files, whose names are added to it. "
            "The last glob that matches wins, and an empty command leaves its files alone",
        ),
        "projectPrograms": Option(
            "boolean",
            "If false, no formatter is taken from the project's folders, and none runs that would "
            "load the project's code. That suits projects which you have only cloned",
        ),
    },
)
