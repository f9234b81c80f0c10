"""The quirks of VS Code."""

import os
import re
import shlex
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared

_QUOTED = re.compile(r"""\\.|'[^']*'?|"[^"]*"?""", re.DOTALL)
_VARIABLE = re.compile(r"\$\{(?:(userHome)|workspaceFolder|workspaceRoot|env:(\w+))\}")

patch = shared.patch_codec(space=shared.JS_SPACE, path=shared.js_trim, may_expand_tilde=True)
lines = Codec(lambda code: "\n".join(map(str, code)) if isinstance(code, list) else code, str)


def is_from_vscode(payload: Json) -> bool:
    """No field names VS Code. Unlike Claude Code it sends a time and no permission mode.

    So does Copilot CLI, which sends no call id and keeps its transcripts elsewhere.
    """
    if "timestamp" not in payload or "permission_mode" in payload or "workspaceRoot" in payload:
        return False
    if "copilot-chat" in str(payload.get("transcript_path")).lower():
        return True
    return "tool_use_id" in payload and "COPILOT_PROJECT_DIR" not in os.environ


def _task_line(task: Any) -> str | None:
    command, args = links.get(task, "command"), links.get(task, "args")
    if not isinstance(command, str):
        return None
    args = args if type(args) is list else []
    is_process = links.get(task, "type") == "process"
    words = (shlex.quote(str(each)) if is_process else _shell_word(each) for each in args)
    return _VARIABLE.sub(_shell_variable, " ".join([command, *words]))


def _shell_word(arg: Any) -> str:
    """VS Code quotes an argument only for a bare space or if told to, and escapes nothing."""
    if isinstance(arg, dict):
        text, quoting = str(arg.get("value")), arg.get("quoting")
        if quoting == "escape":
            return re.sub("[ \"']", r"\\\g<0>", text)
        return f'"{text}"' if quoting == "weak" else f"'{text}'"
    text = str(arg)
    is_wrapped = len(text) > 1 and text[0] == text[-1] and text[0] in "'\""
    return f"'{text}'" if not is_wrapped and " " in _QUOTED.sub("", text) else text


def _shell_variable(found: re.Match[str]) -> str:
    """One of VS Code's own variables, as the shell would name the same value."""
    if found[2] and os.name == "nt":  # PowerShell spells it the same way
        return found[0]
    name = found[2] or ("HOME" if found[1] else "PWD")
    return f"${{{name}}}"


task_line = Codec(_task_line, lambda line: {"label": line, "type": "shell", "command": line})


def _changes(replacements: Any) -> list[Json] | None:
    if not isinstance(replacements, list):
        return None
    return [
        {
            "action": "edit",
            "path": links.get(each, "filePath"),
            "edits": [{key: links.get(each, f"{key}String") or "" for key in ("old", "new")}],
        }
        for each in replacements
    ]


def _replacements(changes: list[Json]) -> list[Json]:
    return [
        {"filePath": change["path"], "oldString": edit.get("old"), "newString": edit.get("new")}
        for change in changes
        for edit in change.get("edits", ())
    ]


replacements = Codec(_changes, _replacements)
