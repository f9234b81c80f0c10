"""What a mapping cannot state as data. Mappings point to these by name."""

import json
import os
import re
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses import patch as _patch
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import mentions

patch = Codec(_patch.read, _patch.write)
copilot_patch = Codec(lambda text: _patch.read(text, _patch.COPILOT), _patch.write)
opencode_patch = Codec(lambda text: _patch.read(text, _patch.OPENCODE), _patch.write)


def _output_text(response: Any) -> str:
    """The text of a tool's result, whose shape differs by tool. Failing that, its JSON."""
    if isinstance(response, str):
        return response
    if isinstance(response, dict) and isinstance(response.get("stdout"), str):
        return "\n".join(str(part) for part in (response["stdout"], response.get("stderr")) if part)
    if isinstance(text := links.get(response, "file.content"), str):
        return text
    blocks = response.get("content") if isinstance(response, dict) else response
    if isinstance(blocks, list) and (texts := [t for b in blocks if (t := links.get(b, "text"))]):
        return "\n".join(map(str, texts))
    return json.dumps(response, ensure_ascii=False)


tool_output = Codec(_output_text, str)
tool_output_object = Codec(_output_text, lambda text: {"stdout": text, "stderr": ""})

is_present = Codec(lambda _: True, lambda present: {"message": "failed"} if present else None)
is_positive = Codec(bool, int)
json_in_text = Codec(lambda text: json.loads(text) if isinstance(text, str) else text, json.dumps)


def _urls(text: Any) -> Any:
    """Gemini CLI 0.72 fetches each word of the prompt that holds `://`."""
    if not isinstance(text, str):
        return text
    urls = list(dict.fromkeys(word for word in text.split() if "://" in word))
    return urls if len(urls) > 1 else (urls or [text])[0]


urls_in_text = Codec(_urls, str)

# In a headless run Gemini CLI 0.72 puts the session's context before the prompt.
_CONTEXT = re.compile(r"\A<hook_context>[^<]*</hook_context>\n\n")
prompt_after_context = Codec(lambda prompt: _CONTEXT.sub("", str(prompt)), str)


def _typed_text(parts: Any) -> str:
    typed = (each for each in parts if not links.get(each, "synthetic"))
    return "\n".join(str(text) for each in typed if (text := links.get(each, "text")))


typed_text = Codec(_typed_text, lambda text: [{"type": "text", "text": text}])


def is_task_notification(payload: Json) -> bool:
    """Claude Code 2.1 reports the end of a background task as a prompt."""
    prompt = str(payload.get("prompt")).strip()
    return prompt.startswith("<task-notification>") and prompt.endswith("</task-notification>")


def mentions_in_prompt(payload: Json) -> list[Json]:
    """Claude Code 2.1 reads what a prompt mentions, and what its slash command's text does."""
    prompt = str(payload.get("prompt"))
    texts = [prompt] if "@" in prompt else []
    if prompt.startswith("/"):
        name, *arguments = prompt.split(None, 1)
        texts += mentions.skill_texts(name, "".join(arguments), payload)
    return mentions.calls(texts, payload) if texts else []


def mentions_in_skill(payload: Json) -> list[Json]:
    """Claude Code 2.1 reads what a skill's text mentions, but not what the model's arguments do."""
    if payload.get("tool_name") != "Skill":
        return []
    name, arguments = (links.get(payload, f"tool_input.{key}") or "" for key in ("skill", "args"))
    texts = mentions.skill_texts(str(name), str(arguments).replace("@", ""), payload)
    return mentions.calls(texts, payload)


def is_compaction_agent(payload: Json) -> bool:
    """Claude Code 2.1 fires SubagentStop after compaction, for an agent that never started."""
    return payload.get("agent_type") == ""


def is_from_subagent(payload: Json) -> bool:
    """Codex 0.177 reports a subagent's task as a prompt. Copilot 1.0 reports its stop too."""
    return bool(payload.get("agent_id") or payload.get("agentId"))


def is_from_copilot(payload: Json) -> bool:
    """Claude Code sends no timestamp, and always a transcript. A variable alone can leak."""
    has_sign = "COPILOT_PROJECT_DIR" in os.environ or "transcript_path" not in payload
    return "timestamp" in payload and has_sign


def is_from_cursor(payload: Json) -> bool:
    return "cursor_version" in payload


def is_automatic(payload: Json) -> bool:
    """Gemini CLI 0.72 fires this before every turn, whether or not it compresses anything."""
    return payload.get("trigger") == "auto"


def is_empty_prompt(payload: Json) -> bool:
    """Qwen Code 0.24 fires this after every tool result, and for a subagent's task."""
    return payload.get("prompt") == "" or is_from_subagent(payload)


def is_denied_call(payload: Json) -> bool:
    return payload.get("failure_type") == "permission_denied"


def is_not_completed(payload: Json) -> bool:
    """Cursor also stops when the user aborts, which a hook must not undo."""
    return payload.get("status") in ("aborted", "error")


def is_not_typed(payload: Json) -> bool:
    """OpenCode 1.19 reports every user message: a subagent's task, and our own, too."""
    parts = links.get(payload, "output.parts")
    made_up = isinstance(parts, list) and parts and all(links.get(p, "synthetic") for p in parts)
    return bool(payload.get("subagent") or made_up)


def is_no_failed_tool(payload: Json) -> bool:
    """OpenCode 1.19 also reports a call that was refused its permission, and so never ran."""
    error = links.get(payload, "input.event.properties.part.state.error")
    refusals = ("The user rejected permission", "The user has specified a rule")
    return error is None or str(error).startswith(refusals)


def is_child_session(payload: Json) -> bool:
    return links.get(payload, "input.event.properties.info.parentID") is not None
