"""Reads a native script's output as the script's own harness would, and notes what is left over."""

import json
from contextlib import suppress

from hook_bridge_runner.execution import programs
from hook_bridge_runner.execution.declared_hook import ScriptRemarks
from hook_bridge_runner.harnesses import templates
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.harnesses.links import Json

NO_REASON = "A hook said so, and gave no reason."


def read(
    adapter: Adapter,
    event: NativeEvent,
    payload: Json,
    finished: programs.Finished,
    *,
    fails_closed: bool,
) -> tuple[list[Json], ScriptRemarks]:
    """The verdicts, not yet checked, and the rest of the output. Raises HookFailure."""
    code, stdout, stderr = finished
    text = stdout.strip() or (stderr.strip() if adapter.script_may_use_stderr else "")
    reply = _object(text)
    found = adapter.decode_reply(event, payload, reply)
    shown = templates.match(adapter.notice, reply) if adapter.notice else None
    notice, halt = str(shown["text"]) if shown else "", None
    if event.halt and (halted := templates.match(event.halt, reply)) is not None:
        reasons = [halted.get("reason"), *(each.get("reason") for each in found), NO_REASON]
        halt = str(next(filter(None, reasons)))

    answers = event.scripts
    lowest, highest = answers.exit_codes
    lost = _unread(adapter, event, reply or {})
    if answers.blocked and lowest <= code <= highest:
        found = [each for each in found if each["outcome"] == answers.blocked]
        said = stderr.strip() or NO_REASON
        found = found or [{"outcome": answers.blocked, "reason": said, "text": said}]
    elif code and (fails_closed or not reply):
        raise programs.failure(code, stderr)
    elif reply is None and answers.plain_text and text:
        found = [{"outcome": "add_context", "text": text}]
    elif reply is None and adapter.script_text_is_notice:
        notice = text
    elif reply is None and '{"' in "".join(text.split()):
        lost.append("its output, which is not one JSON object")

    if lost:  # the script may have meant its allow only together with the lost parts
        found = [each for each in found if each["outcome"] != "allow"]
    return [*found, *_beyond(event, reply, lost)], ScriptRemarks(notice, halt, tuple(lost))


def _object(text: str) -> Json | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return None


def _unread(adapter: Adapter, event: NativeEvent, reply: Json) -> list[str]:
    forms = [form for _, form in event.reply_forms()]
    forms += filter(None, (event.halt, adapter.notice, *adapter.script_idle))
    fitting = [each for each in forms if templates.match(each, reply) is not None]
    return [f"`{path:.80}`" for path in templates.unread(reply, fitting)]


def _beyond(event: NativeEvent, reply: Json | None, lost: list[str]) -> list[Json]:
    """A deny, if the reply changes or holds back something in a way that no verdict can."""
    if all(templates.match(form, reply) is None for form in event.scripts.beyond):
        return []
    reason = f"A hook answered with {', '.join(lost)}, which only its own harness can honour."
    return [{"outcome": "deny", "reason": reason}]
