import json
import re
import subprocess
import sys

from support import BIN, need, write

SOURCE = """
from hook_bridge import (
    StopContext, StopVerdict, ToolAfterContext, ToolAfterVerdict, ToolBeforeContext,
    ToolBeforeVerdict, allow, ask, defer, deny, hook, keep_going, replace_output, run, shell, stop,
    tool_before,
)

@hook
def narrows(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    if ctx.tool.kind == "shell":
        return deny(ctx.tool.command.upper())
    if ctx.tool.kind == "file_write":
        return deny(ctx.tool.changes[0].path + ctx.tool.paths[0])
    return defer()

@hook
async def waits(ctx: StopContext) -> StopVerdict:
    return keep_going("more")

denied: bool = narrows.dispatch(tool_before(shell("ls"))).is_deny
reason: str | None = waits.dispatch(stop()).reason

@hook
def several(ctx: ToolBeforeContext) -> list[ToolBeforeVerdict]:
    return [ask("a", rule="one")] if ctx.tool.touches("a", among=ctx.tool.writes) else []

@hook
async def hides(ctx: ToolAfterContext) -> list[ToolAfterVerdict]:
    return [replace_output(ctx.model or ctx.options["text"])]

asked: bool = several.dispatch(tool_before(shell("ls"), options={"a": 1}))[0].is_ask
reasons: list[str | None] = [each.reason for each in waits.verdicts(stop())]
run(narrows, waits, several, hides)
several.dispatch(tool_before(shell("ls"))).is_ask  # wrong

def wrong_list(ctx: StopContext) -> list[ToolBeforeVerdict]:
    return []

hook(wrong_list)  # wrong

@hook
def too_early(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    return replace_output("a")  # wrong

@hook
def does_not_narrow(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    return deny(ctx.tool.command)  # wrong

@hook
def wrong_verdict(ctx: StopContext) -> StopVerdict:
    return allow()  # wrong

def wrong_pairing(ctx: StopContext) -> ToolBeforeVerdict:
    return allow()

hook(wrong_pairing)  # wrong
narrows.dispatch(stop())  # wrong
"""
WRONG = {n for n, line in enumerate(SOURCE.lstrip().splitlines(), 1) if line.endswith("# wrong")}


def test_mypy_finds_exactly_the_wrong_lines(project):
    command = [BIN / "mypy", "--strict", write("sample.py", SOURCE)]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert set(map(int, re.findall(r"sample\.py:(\d+): error", output))) == WRONG, output


def test_pyright_finds_exactly_the_wrong_lines(project, monkeypatch):
    need("node")
    monkeypatch.setenv("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")  # else it looks for a newer version
    command = [
        BIN / "pyright",
        "--outputjson",
        "--pythonpath",
        sys.executable,
        write("sample.py", SOURCE),
    ]
    found = json.loads(subprocess.run(command, capture_output=True).stdout)["generalDiagnostics"]
    assert {each["range"]["start"]["line"] + 1 for each in found} == WRONG, found
