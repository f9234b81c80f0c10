"""Works out the whole text of a file as a change would leave it, for `FileChange.new_text`.

A change does not say which tool made it. Edits of whole lines are read as `apply_patch` reads
them, and any others as the harnesses' find-and-replace tools do.
"""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from hook_bridge import chunks
from hook_bridge.errors import BoundaryError

if TYPE_CHECKING:
    from hook_bridge._generated.models import TextEdit

MAX_BYTES = 16 * 1024 * 1024


def new_text(change: Any) -> str | None:
    """The file after a `FileChange`, or None if it is deleted. See `FileChange.new_text`."""
    if change.action == "delete":
        return None
    try:
        if change.action == "write" and change.content is not None:
            return str(change.content)
        if change.action == "write" or not (change.edits or change.move_to):
            raise BoundaryError("the harness does not say what changes")
        return _edited(_read(change.path), change.edits)
    except BoundaryError as error:
        raise BoundaryError(f"the new text of {change.path} is not known: {error}") from None


def _read(path: str) -> str | None:
    """The file's text, with its BOM and line ends. None if there is no such file."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # opening a pipe would wait for ever
            raise BoundaryError("it is not a regular file")
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise BoundaryError(str(getattr(error, "strerror", error))) from None
    if len(data) > MAX_BYTES:
        raise BoundaryError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise BoundaryError("it is not UTF-8 text") from None


def _edited(text: str | None, edits: "Sequence[TextEdit]") -> str:
    if text is None:
        if not edits or edits[0].old:
            raise BoundaryError("there is no such file")
        return _in_turn("", edits)
    if any(each.anchor or each.at_end for each in edits):
        return chunks.apply(text, edits)
    if edits and all(map(_could_be_a_chunk, edits)):
        with suppress(BoundaryError):
            return chunks.apply(text, edits)
    return _in_turn(text, edits)


def _could_be_a_chunk(edit: "TextEdit") -> bool:
    return not edit.replace_all and all(each[-1:] in "\n" for each in (edit.old, edit.new))


def _in_turn(text: str, edits: "Sequence[TextEdit]") -> str:
    for edit in edits:
        text = _replaced(text, edit)
    return text


def _replaced(text: str, edit: "TextEdit") -> str:
    old, new = edit.old, edit.new
    if not old:
        if text:
            raise BoundaryError("the edit does not say which text it replaces")
        return new
    if chunks.line_end(text) == "\r\n":
        old, new = (each.replace("\r\n", "\n").replace("\n", "\r\n") for each in (old, new))
    count = text.count(old)
    if not count:
        raise BoundaryError(f"it does not hold {edit.old!r:.80}")
    if count > 1 and not edit.replace_all:
        raise BoundaryError(f"it holds {edit.old!r:.80} in {count} places")
    if len(text) + count * (len(new) - len(old)) > MAX_BYTES:
        raise BoundaryError(f"it would be larger than the limit of {MAX_BYTES >> 20} MB")
    return text.replace(old, new)
