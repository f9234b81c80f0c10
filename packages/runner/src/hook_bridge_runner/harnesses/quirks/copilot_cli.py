"""The quirks of Copilot CLI."""

import glob
import os
import re

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.quirks import shared

patch = shared.patch_codec(space=shared.JS_SPACE, line_end=r"\r\n?|\n", path=shared.js_trim)
"""In Copilot 1.0 a lone CR ends a line, so a header can follow one."""


def is_from_copilot(payload: Json) -> bool:
    """Tell Copilot's payload from Claude Code's, which has no timestamp and always a transcript.

    The environment variable alone proves nothing, because Claude Code can inherit it.
    """
    has_sign = "COPILOT_PROJECT_DIR" in os.environ or "transcript_path" not in payload
    return "timestamp" in payload and has_sign


def exit_code(payload: Json) -> int | None:
    """Copilot 1.0 ends the result with a line that says whether the command has ended, and how."""
    paths = ("toolResult.textResultForLlm", "tool_result.text_result_for_llm")
    last_line = str(links.get(payload, links.first_path(payload, paths))).rpartition("\n")[2]
    found = re.fullmatch(r"<shellId: \S+ completed with exit code (-?\d{1,10})>", last_line)
    return int(found[1]) if found else None


def commands_in(path: str, event: str) -> list[str]:
    """The commands that Copilot runs for `event` from one hooks file."""
    return [
        str(each.get("bash") or each.get("command")) for each in shared.handlers_in(path, event)
    ]


def files_beside(path: str) -> list[str]:
    """Copilot reads every JSON file in its hooks folder."""
    return glob.glob(os.path.join(glob.escape(os.path.dirname(path)), "*.json"))
