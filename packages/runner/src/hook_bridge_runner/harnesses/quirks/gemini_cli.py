"""The quirks of Gemini CLI."""

import re
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.quirks import shared

_MADE_UP = "failed"

is_present = Codec(lambda _: True, lambda present: {"message": _MADE_UP} if present else None)


def _result_text(response: Any) -> str:
    """After a failure Gemini CLI 0.72 gives the model the error's message, which may say more."""
    text = shared.output_text(links.get(response, "llmContent") or "")
    message = str(links.get(response, "error.message") or "")
    return text if message in text or message == _MADE_UP else f"{text}\n{message}".lstrip("\n")


result_or_error = Codec(_result_text, lambda text: {"llmContent": text})
reason_for_output = shared.worded_as_result(
    lambda payload: " and failed" if links.get(payload, "tool_response.error") else ""
)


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


def is_automatic(payload: Json) -> bool:
    """Gemini CLI 0.72 fires PreCompress before every turn, even if it compresses nothing."""
    return payload.get("trigger") == "auto"


_ENDING = (
    r"(?:\nExit Code: (\d{1,10}))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?"
    r"\nProcess Group PGID: \d+(?:\n</untrusted_context>)?\Z"
)


def exit_code(payload: Json) -> int | None:
    """Gemini CLI 0.72 writes the code after the output, and leaves that line out for 0."""
    text = str(links.get(payload, "tool_response.llmContent")).removeprefix("<untrusted_context>\n")
    if not text.startswith("Output: "):  # the command was cancelled, or is still running
        return None
    # The command's own last line could look like Gemini's.
    text = text.removeprefix(f"Output: {links.get(payload, 'tool_response.returnDisplay')}")
    found = re.search(_ENDING, text[-shared.ENDING_LENGTH :])
    if not found or (not found[1] and (found[2] or links.get(payload, "tool_response.error"))):
        return None
    return int(found[1] or 0)
