"""The quirks of Qwen Code."""

import re
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.quirks import shared
from hook_bridge_runner.harnesses.replacement import OutputForm


def _replaced_text(output: Any) -> str:
    """Qwen Code 0.35 withholds the output if a replacement is malformed.

    A bare text is the reason of a block.
    """
    content = output if isinstance(output, str) else links.get(output, "llmContent")
    if not isinstance(content, str | list):
        return "The call ran, but a hook withheld its output."
    return shared.output_text(content)


llm_content = OutputForm(lambda _, text: {"llmContent": text}, _replaced_text)


def is_empty_prompt(payload: Json) -> bool:
    """Qwen Code 0.24 also reports a prompt after every tool result, and for a subagent's task."""
    return payload.get("prompt") == "" or shared.is_from_subagent(payload)


def exit_code(payload: Json) -> int | None:
    """Qwen Code 0.35 writes the code after the output, and may add advice after the code."""
    text = str(payload.get("error") or links.get(payload, "tool_response.llmContent"))
    if text.startswith(("Command ", "Background ")):  # it was stopped, or is still running
        return None
    ending = r"\nExit Code: (\d{1,10}|\(none\))\nSignal: (.*)\nProcess Group PGID: "
    code, signal = [("", ""), *re.findall(ending, text[-shared.ENDING_LENGTH :])][-1]
    return int(code) if code.isdigit() and signal in ("(none)", "0") else None
