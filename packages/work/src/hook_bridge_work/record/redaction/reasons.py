"""Redacts what hooks say, against the event that they speak of."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

import hook_bridge_guards
from hook_bridge import Context
from hook_bridge_work.record.redaction.commands import mark_command
from hook_bridge_work.record.redaction.marks import LEFT_OUT, MASKS, Marks
from hook_bridge_work.record.redaction.quotations import PrivateTexts
from hook_bridge_work.record.redaction.shortening import KEPT
from hook_bridge_work.record.redaction.texts import mark_text
from hook_bridge_work.record.redaction.unexplained import is_file

_OF_EVENTS = ("prompt", "output", "last_message", "instructions", "summary", "message")
_OF_TOOLS = ("prompt", "query", "pattern", "arguments")
_TOKEN = re.compile(r"[\w.~/\\@+:-]*[\w/]")
_RULE = re.compile(rf"(?:{'|'.join(hook_bridge_guards.IDS)})\.[a-z]+(?:-[a-z]+)*")
_SOURCE_FILE = re.compile(r"[\w.~/-]*/[\w.-]*\.[a-z]{1,5}(?::\d+)*")
_BETWEEN_PUBLIC = re.compile(r"[^\0\s](?:[^\0]*[^\0\s])?")
_EXAMINED = 2 * KEPT
_GAPS = re.compile(rf"{re.escape(LEFT_OUT)}(?:(?:[^\w\[]|\\[nrt])*+{re.escape(LEFT_OUT)})+")


def start_of(text: str) -> Marks:
    """As much of a text as is worth examining, with its secrets marked. No word is cut in two."""
    if len(text) > _EXAMINED:
        text = f"{text[:_EXAMINED].rpartition(' ')[0]} {LEFT_OUT}".lstrip()
    marks = Marks(text)
    mark_text(marks)
    return marks


def finished(marks: Marks) -> str:
    text = _GAPS.sub(LEFT_OUT, marks.result())
    return text if len(text) <= KEPT else text[: KEPT - len(LEFT_OUT)] + LEFT_OUT


def redact(text: str) -> str:
    """The start of a name, a path, a URL or a message, without the secrets that it shows."""
    return finished(start_of(text))


def redact_quotations(text: str, private: PrivateTexts, paths: frozenset[str] = frozenset()) -> str:
    """Redact a text, and leave out what it quotes, but for rules' ids and the names of files."""
    marks = start_of(text)
    whole, public = marks.whole, set[int]()
    for found in _TOKEN.finditer(whole.text):
        token = found[0]
        if token in paths or _RULE.fullmatch(token) or _is_source_file(token):
            public.update(range(*found.span()))
    for found in MASKS.finditer(whole.text):
        public.update(range(*found.span()))
    for start, end in private.quoted_in(whole.text):
        inside = "".join("\0" if at in public else whole.text[at] for at in range(start, end))
        if "\0" in inside and sum(map(str.isalnum, inside)) < 3:
            continue
        for part in _BETWEEN_PUBLIC.finditer(inside):
            marks.leave_out(whole.part(start + part.start(), start + part.end()))
    return finished(marks)


def _is_source_file(token: str) -> bool:
    return len(token) < 300 and bool(_SOURCE_FILE.fullmatch(token)) and is_file(token.split(":")[0])


class Redactor:
    """Redacts what hooks say about one event. It costs nothing until it is used."""

    def __init__(self, ctx: Context) -> None:
        self._ctx, self._tool = ctx, getattr(ctx, "tool", None)

    def text(self, reason: str) -> str:
        """A hook's reason or error, or a degradation, as it may be stored."""
        return redact_quotations(reason, self._private, self._paths)

    @cached_property
    def _paths(self) -> frozenset[str]:
        """Each way to write the names that the ledger keeps in any case."""
        ctx, tool = self._ctx, self._tool
        paths = tool.paths[:50] if tool and tool.kind != "shell" else ()
        names = {ctx.cwd, ctx.project_dir, tool.name if tool else "", *paths}
        names.update(map(os.path.basename, paths))
        for root in (ctx.cwd, ctx.project_dir):
            names.update(path.removeprefix(root).lstrip("/\\") for path in paths)
        return frozenset(names)

    @cached_property
    def _private(self) -> PrivateTexts:
        ctx, tool = self._ctx, self._tool
        values = [getattr(ctx, name, None) for name in _OF_EVENTS]
        values += (getattr(tool, name, None) for name in _OF_TOOLS)
        for change in getattr(tool, "changes", ()):
            values += change.content, [(edit.old, edit.new, edit.anchor) for edit in change.edits]
        command = getattr(tool, "command", "")
        marks = mark_command(command) if command else start_of(getattr(tool, "url", ""))
        # The payload has arguments that the Contract does not model, such as a fetch's prompt.
        nested = [each for each in ctx.native.values() if isinstance(each, dict | list)]
        others = (
            text
            for text in _leaves(nested)
            if " " in text and not (command and (command in text or text in command))
        )
        contents = (*_leaves(values), *marks.contents, *others)
        return PrivateTexts((each for each in contents if each not in self._paths), marks.secrets)


def _leaves(value: object) -> Iterator[str]:
    """The strings and numbers within a JSON value, and the keys that are data themselves."""
    todo = [value]
    while todo:
        each = todo.pop()
        if isinstance(each, dict):
            todo += each.values()
            todo += (key for key in each if not str(key).isidentifier())
        elif isinstance(each, list | tuple):
            todo += each
        elif each is not None and not isinstance(each, bool):
            yield str(each)
