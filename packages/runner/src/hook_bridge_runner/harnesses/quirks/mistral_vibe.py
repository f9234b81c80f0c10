"""The quirks of Mistral Vibe."""

import re

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json

is_failure = Codec(
    lambda status: status == "failure", lambda failed: "failure" if failed else "success"
)


def is_of_subagent(payload: Json) -> bool:
    """In Vibe 3.0 a subagent is a session of its own. A fork has a parent too, and is none."""
    return str(payload.get("session_id")).startswith("child-")


def exit_code(payload: Json) -> int | None:
    code = links.get(payload, "tool_output.returncode")
    return code if type(code) is int and not links.get(payload, "tool_output.timed_out") else None


def matches(pattern: str, name: str) -> bool:
    """Vibe 3.0 finds `file_system.bash` as `bash` and `file_system_bash` too, in any case."""
    spellings = name, name.rpartition(".")[2], name.replace(".", "_")
    return any(re.fullmatch(pattern, each, re.IGNORECASE) for each in spellings)
