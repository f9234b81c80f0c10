"""The helpers that make verdicts. Each raises BoundaryError at once on bad input."""

from hook_bridge._generated.models import (
    AddContext,
    Allow,
    Ask,
    Defer,
    Deny,
    KeepGoing,
    Modify,
    ReplaceOutput,
    Tool,
)
from hook_bridge.wire import validate


def defer() -> Defer:
    """No opinion: other hooks, and then the harness's own permission check, decide."""
    return Defer()


def allow() -> Allow:
    """Run the call and skip the user's prompt. To merely not object, use `defer()`."""
    return Allow()


def deny(reason: str, *, rule: str | None = None) -> Deny:
    """Refuse. The agent reads `reason`, so say what to do instead. A mode can name `rule`."""
    return validate(Deny, {"reason": reason, "rule": rule}, "deny()")


def ask(reason: str, *, rule: str | None = None) -> Ask:
    """Have the user approve the call. Becomes a deny where the harness cannot ask."""
    return validate(Ask, {"reason": reason, "rule": rule}, "ask()")


def modify(tool: Tool) -> Modify:
    """Run `tool` in place of the agent's call, once the other hooks have judged it."""
    return validate(Modify, {"tool": tool}, "modify()")


def replace_output(text: str, *, rule: str | None = None) -> ReplaceOutput:
    """Give the model `text` in place of the tool's output."""
    return validate(ReplaceOutput, {"text": text, "rule": rule}, "replace_output()")


def add_context(text: str) -> AddContext:
    """Tell the model something, and decide nothing."""
    return validate(AddContext, {"text": text}, "add_context()")


def keep_going(reason: str) -> KeepGoing:
    """Have the agent go on, with `reason` as its next prompt."""
    return validate(KeepGoing, {"reason": reason}, "keep_going()")
