"""The quirks of Claude Code: its tools' results, and the files that it reads for an `@` mention."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared
from hook_bridge_runner.harnesses.replacement import OutputForm

_AT = rf"(?:^|[{shared.JS_SPACE}\u3001\u3002\uff01\uff1f])@"
_QUOTED = rf'{_AT}"([^"]+)"'
_BARE = rf"{_AT}([^{shared.JS_SPACE}]*[A-Za-z0-9_])"
_FRONT_MATTER = r"(?s)\A\s*---.*?\n---"
_LONGEST_SKILL = 1024 * 1024


def _result_text(result: Any) -> str:
    """The text that the model gets of a tool's result."""
    match result:
        case {"stdout": str(stdout)}:
            blocks = result.get("structuredContent")
            parts = stdout, result.get("stderr"), blocks and shared.output_text(blocks)
            return "\n".join(str(part) for part in parts if part)
        case {"file": {"content": str(text)}} | {"result": str(text), "url": _}:
            return text
        case {"filenames": list(names)}:
            return str(result.get("content") or "\n".join(map(str, names)))
        case {"structuredPatch": _, "filePath": path} | {"updated_file": _, "notebook_path": path}:
            return f"The file {path} has been updated."  # the model is shown none of the file
        case {"contents": list(blocks)} | {"results": list(blocks), "query": _}:
            return shared.output_text(blocks)
        case {"content": list()} | list() | str():
            return shared.output_text(result)
    return json.dumps(result, ensure_ascii=False)


def _kept(old: Json, *starts: str) -> Json:
    """The fields of a result that hold none of the output, by how their names start."""
    return {key: value for key, value in old.items() if key.startswith(starts)}


def _shell_result(old: Json, text: str) -> Json:
    state = _kept(old, "interrupted", "background", "timedOut", "returnCodeInterpretation")
    return {"stdout": text, "stderr": "", "interrupted": False} | state


def _read_result(old: Json, text: str) -> Json:
    lines = text.count("\n") + 1
    file = {"filePath": "", "startLine": 1, "totalLines": lines}
    file |= _kept(old.get("file") or {}, *file, "truncatedByTokenCap")
    return {"type": "text", "file": file | {"content": text, "numLines": lines}}


def _grep_result(old: Json, text: str) -> Json:
    empty = {"mode": "content", "numFiles": 0, "filenames": []}
    return empty | _kept(old, "applied", "timedOut") | {"content": text}


def _glob_result(old: Json, text: str) -> Json:
    names = text.splitlines()
    state = {"durationMs": 0, "truncated": False} | _kept(old, "truncated", "timedOut")
    return state | {"numFiles": len(names), "filenames": names}


def _fetch_result(old: Json, text: str) -> Json:
    state = {"bytes": 0, "code": 200, "codeText": "", "durationMs": 0, "url": ""}
    return state | _kept(old, *state) | {"result": text}


def _web_search_result(old: Json, text: str) -> Json:
    return {"query": old.get("query", ""), "durationSeconds": 0, "results": [text]}


def _agent_result(old: Json, text: str) -> Json | None:
    if old.get("status", "completed") != "completed":  # it goes on in the background
        return None
    state = _kept(old, "status", "agent", "prompt", "total", "usage", "worktree")
    return state | {"content": [{"type": "text", "text": text}]}


_RESULTS: dict[str, Callable[[Json, str], Json | None]] = {
    "Bash": _shell_result,
    "PowerShell": _shell_result,
    "Read": _read_result,
    "Grep": _grep_result,
    "Glob": _glob_result,
    "WebFetch": _fetch_result,
    "WebSearch": _web_search_result,
    "Agent": _agent_result,
    "Task": _agent_result,
    "ReadMcpResourceTool": lambda _, text: {"contents": [{"uri": "", "text": text}]},
}


def _result_with(payload: Json, text: str) -> Any:
    """Claude Code 2.1 keeps the original unless a replacement has the shape of the tool's result.

    It ignores fields that the tool lacks, so one object with the fields of all fits most tools.
    """
    name, old = payload.get("tool_name"), payload.get("tool_response")
    if not isinstance(name, str):
        usual = ("Bash", "Read", "WebFetch", "WebSearch", "ReadMcpResourceTool", "Grep", "Glob")
        return {k: v for each in usual for k, v in (_RESULTS[each]({}, text) or {}).items()}
    if name.startswith("mcp__"):
        return text
    if make := _RESULTS.get(name):
        return make(old if isinstance(old, dict) else {}, text)
    with suppress(ValueError, RecursionError):  # hooks see such a result as JSON, and may mask it
        if _shape(new := json.loads(text)) == _shape(old):
            return new
    return None


def _shape(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _shape(item) for key, item in value.items()}
    return [_shape(item) for item in value] if isinstance(value, list) else type(value)


tool_output_object = Codec(_result_text, lambda text: {"stdout": text, "stderr": ""})
tool_result = OutputForm(_result_with, _result_text, is_result=True)


def exit_code_of_success(payload: Json) -> int | None:
    """Claude Code 2.1 gives no code here, and not every success is an exit with 0.

    A command may still be running. Or Claude Code has excused its code, as it does for `grep`.
    """
    response = payload.get("tool_response")
    if not isinstance(response, dict) or "stdout" not in response:
        return None
    doubts = ("interrupted", "backgroundTaskId", "returnCodeInterpretation")
    return None if any(response.get(each) for each in doubts) else 0


def exit_code_of_failure(payload: Json) -> int | None:
    found = re.match(r"Exit code (\d{1,10})$", str(payload.get("error")), re.MULTILINE)
    return int(found[1]) if found else None


def is_task_notification(payload: Json) -> bool:
    """Claude Code 2.1 reports the end of a background task as a prompt."""
    prompt = str(payload.get("prompt")).strip()
    return prompt.startswith("<task-notification>") and prompt.endswith("</task-notification>")


def mentions_in_prompt(payload: Json) -> list[Json]:
    """Claude Code 2.1 reads the files that a prompt, or its slash command's text, mentions."""
    prompt = str(payload.get("prompt"))
    texts = [prompt] if "@" in prompt else []
    if prompt.startswith("/"):
        name, *arguments = prompt.split(None, 1)
        texts += _skill_texts(name, "".join(arguments), payload)
    return _mentioned_calls(texts, payload) if texts else []


def mentions_in_skill(payload: Json) -> list[Json]:
    """Claude Code 2.1 reads files mentioned in a skill's text, but not in the model's arguments."""
    if payload.get("tool_name") != "Skill":
        return []
    name, arguments = (links.get(payload, f"tool_input.{key}") or "" for key in ("skill", "args"))
    texts = _skill_texts(str(name), str(arguments).replace("@", ""), payload)
    return _mentioned_calls(texts, payload)


def is_compaction_agent(payload: Json) -> bool:
    """Claude Code 2.1 fires SubagentStop after compaction, for an agent that never started."""
    return payload.get("agent_type") == ""


def _mentioned_calls(texts: Iterable[str], payload: Json) -> list[Json]:
    """A read of each file that is mentioned and exists, and a listing of each such folder."""
    found: list[Json] = []
    names = dict.fromkeys(name for text in texts for name in _names(text))
    for path in dict.fromkeys(_path(name, _cwd(payload)) for name in names):
        if os.path.isdir(path):
            found.append({"kind": "search", "path": path})
        elif os.path.exists(path):
            found.append({"kind": "file_read", "path": path})
    return found


def _names(text: str) -> Iterator[str]:
    for mention in (*re.findall(_QUOTED, text), *re.findall(_BARE, text)):
        with_fragment = re.fullmatch(r"([^#]+)(?:#L\d+(?:-\d+)?)?(?:#[^#]*)?", mention)
        if name := (with_fragment[1] if with_fragment else mention).strip().strip("\ufeff"):
            yield name


def _path(name: str, cwd: str) -> str:
    if name.partition("/")[0] == "~":
        name = os.path.expanduser("~") + name[1:]
    return os.path.normpath(os.path.join(cwd, name))


def _cwd(payload: Json) -> str:
    return str(payload.get("cwd") or os.getcwd())


def _skill_texts(name: str, arguments: str, payload: Json) -> Iterator[str]:
    """The text of each project or user skill or command called `name`, with its arguments in."""
    name = name.strip().removeprefix("/")
    project = os.environ.get("CLAUDE_PROJECT_DIR") or _cwd(payload)
    for folder in _settings_folders(project, _cwd(payload)):
        command = os.path.join(folder, "commands", *name.split(":")) + ".md"
        for path in (command, *_skill_files(folder)):
            text = _read(path)
            head = found[0] if (found := re.match(_FRONT_MATTER, text)) else ""
            names = re.findall(r"""(?m)^name:\s*["']?([^\s"']+)""", head)
            own = os.path.dirname(path)
            if text and (path == command or name in (*names, os.path.basename(own))):
                body = text[len(head) :].replace("${CLAUDE_SKILL_DIR}", own)
                yield _filled(body.replace("${CLAUDE_PROJECT_DIR}", project), arguments)


def _settings_folders(*starts: str) -> list[str]:
    folders = [os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")]
    for folder in starts:
        folders.append(os.path.join(folder, ".claude"))
        while folder != (folder := os.path.dirname(folder)):
            folders.append(os.path.join(folder, ".claude"))
    return list(dict.fromkeys(folders))


def _skill_files(folder: str) -> list[str]:
    skills = os.path.join(folder, "skills")
    with suppress(OSError, ValueError):
        return [os.path.join(skills, each, "SKILL.md") for each in sorted(os.listdir(skills))]
    return []


def _read(path: str) -> str:
    if os.path.isfile(path):  # reading a named pipe might never end
        with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(_LONGEST_SKILL)
    return ""


def _filled(body: str, arguments: str) -> str:
    words = ["".join(each) for each in re.findall(r""""([^"]*)"|'([^']*)'|(\S+)""", arguments)]

    def value(found: re.Match[str]) -> str:
        position = found[1] or found[2]
        return "".join(words[int(position) :][:1]) if position else arguments

    return re.sub(r"\$(?:ARGUMENTS(?:\[(\d{1,4})\])?|(\d{1,4}))", value, body)
