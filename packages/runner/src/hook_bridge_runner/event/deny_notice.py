"""Tells the person of a deny, as far as their harness does not, and how to approve a held call."""

import json

from hook_bridge import Tool, Verdict, wire
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses.adapter import Adapter

_LONGEST_CALL = 600


def of_deny(firing: Firing, sent: list[Verdict]) -> str:
    """The reason of the deny in `sent`, unless the harness shows all of it."""
    tool: Tool | None = getattr(firing.ctx, "tool", None)
    reason = next((each.reason for each in sent if each.is_deny), None)
    if not reason or firing.event.shows_reason(reason, tool.name if tool else ""):
        return ""
    notice = f"hook-bridge: {reason.removeprefix('hook-bridge: ')}"
    return f"{notice}\nDenied: {_in_short(tool)}" if tool else notice


def way_to_approve(adapter: Adapter, code: str) -> str:
    """What the person must do. A reply is heard only by a hook on the prompt."""
    by_command = f"run `hook-bridge approve {code}` in a separate terminal"
    if not (prompts := adapter.installed("prompt.submit")):
        return by_command
    by_reply = f"reply: approve {code}"
    return by_reply if prompts[0].headless else f"{by_command} or, unless headless, {by_reply}"


def of_held_call(firing: Firing, wanted: list[Verdict], code: str) -> str:
    """It names the call: Codex and Gemini CLI do not, and the agent's account may be wrong."""
    lines = [f"hook-bridge: to let this call run once, {way_to_approve(firing.adapter, code)}"]
    lines.append(f"Held: {_in_short(vars(firing.ctx)['tool'])}")
    if firing.event.reason_shown is not None:
        lines += [each.reason for each in wanted if each.is_ask and each.reason]
    return "\n".join(lines)


def _in_short(tool: Tool) -> str:
    """The call on one line, with no character that could steer a terminal or hide a part."""
    if tool.kind == "shell":
        text = tool.command
    elif tool.kind in ("file_read", "file_write"):
        text = " ".join([tool.name, *tool.paths])
    else:
        fields = {k: v for k, v in wire.dump(tool).items() if v and k not in ("kind", "name")}
        text = f"{tool.name} {json.dumps(fields.get('arguments', fields), ensure_ascii=False)}"
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:_LONGEST_CALL])
    shown = shown.replace("`", r"\x60")  # outside of backticks, Gemini CLI reads it as Markdown
    rest = len(text) - _LONGEST_CALL
    return f"`{shown}` and {rest:,} more characters" if rest > 0 else f"`{shown}`"
