"""What a mapping cannot state as data. Mappings point to these by name."""

import json
from typing import Any

from hook_bridge_runner import links
from hook_bridge_runner import patch as _patch
from hook_bridge_runner.links import Codec, Json

patch = Codec(_patch.read, _patch.write)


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


def is_task_notification(payload: Json) -> bool:
    """Claude Code 2.1 reports the end of a background task as a prompt."""
    prompt = str(payload.get("prompt")).strip()
    return prompt.startswith("<task-notification>") and prompt.endswith("</task-notification>")


def is_compaction_agent(payload: Json) -> bool:
    """Claude Code 2.1 fires SubagentStop after compaction, for an agent that never started."""
    return payload.get("agent_type") == ""


def is_from_subagent(payload: Json) -> bool:
    """Codex 0.177 reports a subagent's task as a prompt."""
    return bool(payload.get("agent_id"))
