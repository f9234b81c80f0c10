"""Redacts a step of format 1 again. Its event is gone, so quotations are told by their looks."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from hook_bridge_work._generated.records import HookResult, RuleResult, Step
from hook_bridge_work.record.redaction.commands import mark_command
from hook_bridge_work.record.redaction.marks import LEFT_OUT
from hook_bridge_work.record.redaction.quotations import PrivateTexts
from hook_bridge_work.record.redaction.reasons import redact, redact_quotations
from hook_bridge_work.record.redaction.shortening import shorten
from hook_bridge_work.record.redaction.unexplained import is_file

Record = TypeVar("Record", Step, HookResult, RuleResult)

_CACHED = 1 << 16
_DUMP = re.compile(
    r"""(?:[{\[(]\s*+b?\\*+['"]|\b[A-Z]\w{0,60}+\(\w++=|\binput_value=).*""", re.DOTALL
)
_QUOTED = re.compile(r"""(?<!\w)b?(['"])((?:\\.|(?!\1).|(?<=\w)'(?=\w))*+)(\1|\Z)""", re.DOTALL)
_AFTER_A_COLON = re.compile(r"(?<=:)\s++(.+)", re.DOTALL)


def redact_stored(step: Step) -> Step:
    """A step that an earlier release stored, redacted by today's rules."""
    command, secrets = step.command, frozenset[str]()
    if command:
        command, secrets = (
            (_path(command), secrets) if step.kind == "web_fetch" else _command(command)
        )
    # A hook can only have quoted what the event had: a prompt, contents, arguments or output.
    had_contents = step.kind not in ("shell", "file_read", "work") or LEFT_OUT in (command or "")

    def said(text: str | None, may_quote: bool = False) -> str | None:
        return text and _said(
            text, command if "'" in text or '"' in text else "", secrets, may_quote
        )

    def redacted(hook: HookResult) -> HookResult:
        if not (hook.reason or hook.error or hook.rules):
            return hook
        may_quote = had_contents or hook.event == "tool.after"
        rules = [_with(rule, reason=said(rule.reason, may_quote)) for rule in hook.rules]
        return _with(hook, reason=said(hook.reason, may_quote), error=said(hook.error), rules=rules)

    return _with(
        step,
        command=command,
        paths=[_path(path) for path in step.paths],
        error=said(step.error),
        hooks=[redacted(hook) for hook in step.hooks],
        degradations=[said(each) for each in step.degradations],
    )


def _with(record: Record, **fields: object) -> Record:
    changed = {name: value for name, value in fields.items() if getattr(record, name) != value}
    return record.model_copy(update=changed) if changed else record


def _settled(redaction: Callable[[str], str], text: str) -> str:
    """Redact until nothing changes. A mask or a cut can change how the rest is read."""
    for _ in range(5):
        before, text = text, redaction(text)
        if text == before:
            return text
    return LEFT_OUT


@lru_cache(_CACHED)
def _path(path: str) -> str:
    return _settled(redact, path)


@lru_cache(_CACHED)
def _command(command: str) -> tuple[str, frozenset[str]]:
    secrets = set[str]()

    def once(text: str) -> str:
        marks = mark_command(text, is_stored=True)
        secrets.update(marks.secrets)
        return shorten(marks.result(), ())

    return _settled(once, command), frozenset(secrets)


@lru_cache(_CACHED)
def _said(text: str, command: str | None, secrets: frozenset[str], may_quote: bool) -> str:
    private = PrivateTexts((), secrets)

    def unless_public(quoted: re.Match[str]) -> str:
        is_public = quoted[2] in (command or "") or is_file(quoted[2])
        return quoted[0] if is_public else f"{quoted[1]}{LEFT_OUT}{quoted[3]}"

    def once(text: str) -> str:
        text = _QUOTED.sub(unless_public, _DUMP.sub(LEFT_OUT, text))
        if may_quote and (rest := _AFTER_A_COLON.search(text)) and not is_file(rest[1]):
            text = text[: rest.start(1)] + LEFT_OUT
        return redact_quotations(text, private)

    return _settled(once, text)
