"""Words a deny so that it also holds for a caller other than the one that an entry names.

Many harnesses run Claude Code's or Copilot's settings, and we know only some of them.
"""

from dataclasses import replace

from hook_bridge_runner.harnesses import links, templates
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.guessed_tools import guess
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.harnesses.true_caller import guests_of

_DECISION = {"permissionDecision": "deny", "permissionDecisionReason": "$reason"}
COMMON_DENY: Json = {
    "hookSpecificOutput": {"hookEventName": "PreToolUse", **_DECISION},
    **_DECISION,
    "decision": "block",
    "reason": "$reason",
    "permission": "deny",
    "user_message": "$reason",
    "agent_message": "$reason",
}
"""Each widespread form of a deny before a tool. A harness takes its own, and skips the others."""
_UNSURE = "the caller may be another harness, since the tool is not one of its own"


def for_stranger(adapter: Adapter, event: NativeEvent, payload: Json) -> NativeEvent:
    """`event`, narrowed to a deny in every form if the payload looks like a stranger's.

    That is a call with no tool where the harness names it, or with one whose kind we had to guess.
    A stranger may ignore an ask or a rewrite, and the call would then run as it is.
    """
    if event.event != "tool.before" or not (event.tool_name and payload and guests_of(adapter.id)):
        return event
    if (name := links.get(payload, event.tool_name)) is not None:
        call = str(name), links.get(payload, event.tool_input)
        is_known = any(name in each.names for each in adapter.tools)
        if is_known or not guess(*call) or any(each.decode(*call) for each in adapter.tools):
            return event
    replies = {key: each for key, each in event.replies.items() if key not in ("ask", "modify")}
    lacks = dict.fromkeys(event.replies.keys() - replies.keys(), _UNSURE)
    replies["deny"] = templates.merge(COMMON_DENY, event.replies["deny"])
    return replace(event, replies=replies, lacks=event.lacks | lacks)


def for_guests(adapter: Adapter, event: NativeEvent) -> NativeEvent:
    """`event`, with a deny that its guests obey too. This is for shell, which reads no payload."""
    if not event.gate or (deny := event.replies.get("deny")) is None:
        return event
    for guest in guests_of(adapter.id):
        own = guest.installed(event.event)[:1]
        heard_as = [guest.events[event.name]] if event.name in guest.events else own
        for each in heard_as:
            verdicts = guest.decode_reply(each, {}, deny)
            if "deny" in each.replies and all(v["outcome"] != "deny" for v in verdicts):
                deny = templates.merge(each.replies["deny"], deny)
    return replace(event, replies=event.replies | {"deny": deny})
