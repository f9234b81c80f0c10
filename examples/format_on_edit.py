"""Format each file that the agent has just changed."""

import os
import shutil
import subprocess
from pathlib import Path

from hook_bridge import ToolAfterContext, ToolAfterVerdict, add_context, defer, hook

FORMATTERS = {
    ".py": ["ruff", "format", "--force-exclude"],
    ".go": ["gofmt", "-w"],
    ".js": ["prettier", "--write"],
    ".ts": ["prettier", "--write"],
}


@hook
def format_on_edit(ctx: ToolAfterContext) -> ToolAfterVerdict:
    if ctx.tool.kind != "file_write" or ctx.failed:
        return defer()
    project = Path(ctx.project_dir).resolve()
    paths = [Path(each).resolve() for each in ctx.tool.paths]
    notes = [
        reformat(each, project) for each in paths if project in each.parents and each.is_file()
    ]
    return add_context("\n".join(filter(None, notes))) if any(notes) else defer()


def reformat(path: Path, project: Path) -> str:
    """Returns what the agent needs to know, if anything."""
    formatter = FORMATTERS.get(path.suffix)
    folders = [f"{project}/.venv/bin", f"{project}/node_modules/.bin", *os.get_exec_path()]
    if not formatter or not (program := shutil.which(formatter[0], path=os.pathsep.join(folders))):
        return ""
    before = path.read_bytes()
    command = [program, *formatter[1:], str(path)]
    done = subprocess.run(command, cwd=project, capture_output=True, errors="replace")
    if done.returncode:
        return f"{formatter[0]} could not format {path}:\n{done.stderr[-2000:]}"
    return (
        f"{path} was reformatted. Read it before you edit it again."
        if path.read_bytes() != before
        else ""
    )


if __name__ == "__main__":
    format_on_edit.run()
