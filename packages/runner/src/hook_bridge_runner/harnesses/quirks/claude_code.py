"""The quirks of Claude Code. Most find the files that it reads because of an `@` mention."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared

_AT = rf"(?:^|[{shared.JS_SPACE}\u3001\u3002\uff01\uff1f])@"
_QUOTED = rf'{_AT}"([^"]+)"'
_BARE = rf"{_AT}([^{shared.JS_SPACE}]*[A-Za-z0-9_])"
_FRONT_MATTER = r"(?s)\A\s*---.*?\n---"
_LONGEST_SKILL = 1024 * 1024

tool_output_object = Codec(shared.output_text, lambda text: {"stdout": text, "stderr": ""})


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
