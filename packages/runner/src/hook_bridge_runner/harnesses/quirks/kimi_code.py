"""The quirks of Kimi Code."""

import re
from typing import Any

from hook_bridge_runner.harnesses import links
from hook_bridge_runner.harnesses.links import Codec, Json
from hook_bridge_runner.harnesses.replacement import OutputForm

_MAIN = "main"
_SHOWN = 2000
"""How many UTF-16 units of a tool's output Kimi Code 2.12 gives a hook."""
_CUT = "\n[A hook replaced this output, and saw only its start. Ask for the rest in smaller parts.]"
_NOT_RUN = re.compile(
    r'Tool "[^"]+" was (?:not run|denied)\b|hook-bridge: (?!.*exit code: )', re.DOTALL
)
_FAILED = re.compile(r"Command failed with exit code: (\d{1,10})\.\s*\Z")

subagent_id = Codec(lambda agent: None if agent == _MAIN else agent, str)


def is_of_subagent(payload: Json) -> bool:
    """Kimi Code 2.12 fires Stop at a subagent's end too."""
    return payload.get("agent_id") not in (None, _MAIN)


def is_refused_call(payload: Json) -> bool:
    """Kimi Code 2.12 also reports a call that the user rejected, or that we could not judge."""
    return bool(_NOT_RUN.match(str(links.get(payload, "error.message"))))


def _text(parts: Any) -> Any:
    if not isinstance(parts, list):
        return parts
    return "\n".join(str(text) for each in parts if (text := links.get(each, "text")))


text_parts = Codec(_text, lambda text: [{"type": "text", "text": text}])


def _is_cut(payload: Json) -> bool:
    output = str(payload.get("tool_output"))
    return len(output.encode("utf-16-le", "surrogatepass")) >= 2 * _SHOWN


noting_a_cut = OutputForm(
    lambda payload, text: text + _CUT * _is_cut(payload),
    lambda output: str(output).removesuffix(_CUT),
)
"""A replacement also drops the part that the hook did not see, which the model must know."""


def exit_code(payload: Json) -> int | None:
    """Kimi Code 2.12 writes the code only after a failure, and none for a background command."""
    if "error" in payload:
        found = _FAILED.search(str(links.get(payload, "error.message"))[-100:])
        return int(found[1]) if found else None
    return None if links.get(payload, "tool_input.run_in_background") else 0
