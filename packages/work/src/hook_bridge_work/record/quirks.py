"""The hosted tools of Codex, which have no mapping: Codex renames them, or sends no hook."""

import shlex
from collections.abc import Iterator

from hook_bridge import FileWriteTool, OtherTool, ShellTool, Tool

_PREFIX = "functions."
_PARALLEL = "multi_tool_use.parallel"


def harness_of(tool: Tool) -> str:
    return "codex" if tool.name.startswith(_PREFIX) or tool.name == _PARALLEL else ""


def calls_in(tool: Tool) -> Iterator[Tool]:
    """The calls that a hosted call stands for. Polling a running command stands for none."""
    if not isinstance(tool, OtherTool):
        yield tool
        return
    name, arguments = tool.name.removeprefix(_PREFIX), tool.arguments
    command = arguments.get("cmd", arguments.get("command"))
    if name == _PARALLEL and isinstance(nested := arguments.get("tool_uses"), list):
        for each in (each if isinstance(each, dict) else {} for each in nested):
            inner = each.get("parameters")
            inner = inner if isinstance(inner, dict) else {}
            yield from calls_in(OtherTool(name=str(each.get("recipient_name")), arguments=inner))
    elif name == "apply_patch":
        yield FileWriteTool(changes=[])
    elif name in ("exec_command", "shell", "shell_command") and isinstance(command, str | list):
        text = command if isinstance(command, str) else shlex.join(map(str, command))
        yield ShellTool(command=text, cwd=tool.cwd)
    elif name != "write_stdin":
        yield tool
