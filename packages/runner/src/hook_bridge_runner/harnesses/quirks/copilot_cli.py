"""The quirks of Copilot CLI."""

import os
import re

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.quirks import shared

patch = shared.patch_codec(space=shared.JS_SPACE, line_end=r"\r\n?|\n", path=shared.js_trim)
"""In Copilot 1.0 a lone CR ends a line, so a header can follow one."""


def is_from_copilot(payload: Json) -> bool:
    """Tell Copilot's payload from Claude Code's, which has no timestamp and always a transcript.

    The environment variable alone proves nothing, because Claude Code can inherit it. Grok and
    VS Code send a timestamp too, but also a permission mode or a call id.
    """
    is_bare = payload.keys().isdisjoint(("transcript_path", "tool_use_id"))
    has_sign = "COPILOT_PROJECT_DIR" in os.environ or is_bare
    return "timestamp" in payload and has_sign and "permissionMode" not in payload


def exit_code(payload: Json) -> int | None:
    """Copilot 1.0 ends the result with a line that says whether the command has ended, and how."""
    paths = ("toolResult.textResultForLlm", "tool_result.text_result_for_llm")
    last_line = str(links.get(payload, links.first_path(payload, paths))).rpartition("\n")[2]
    found = re.fullmatch(r"<shellId: \S+ completed with exit code (-?\d{1,10})>", last_line)
    return int(found[1]) if found else None
