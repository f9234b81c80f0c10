"""The quirks of Gemini CLI."""

import re
from typing import Any

from hook_bridge_runner.harnesses.links import Codec, Json

is_present = Codec(lambda _: True, lambda present: {"message": "failed"} if present else None)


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
