"""Works out the whole text of a file as a change would leave it, for `FileChange.new_text`.

A change does not say which tool made it. Edits of whole lines are read as `apply_patch` reads
them, and any others as the harnesses' find-and-replace tools do. Those tools differ a little in
what they do to white space, and then we follow the most of them.
"""

import os
import stat
from collections.abc import Sequence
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
        if change.path.endswith(".ipynb") and change.edits and not change.edits[0].old:
            raise BoundaryError("the harness gives only a cell of the notebook")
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
    if not edits or not all(map(_could_be_a_chunk, edits)):
        return _in_turn(text, edits)
    try:
        patched = chunks.apply(text, edits)
    except BoundaryError:
        return _in_turn(text, edits)
    old = edits[0].old
    if len(edits) > 1 or text.count(old) != 1 or f"\n{old}" in f"\n{text}":
        return patched
    # The text starts in mid-line. That is usual for an edit, and a patch matches it only loosely.
    replaced = _in_turn(text, edits)
    if replaced.split() != patched.split():
        raise BoundaryError(f"{old!r:.80} could mean either of two places")
    return replaced


def _could_be_a_chunk(edit: "TextEdit") -> bool:
    return not edit.replace_all and all(each[-1:] in "\n" for each in (edit.old, edit.new))


def _in_turn(text: str, edits: "Sequence[TextEdit]") -> str:
    for edit in edits:
        text = _replaced(text, edit)
    return text


def _replaced(text: str, edit: "TextEdit") -> str:
    if not edit.old:
        if text:
            raise BoundaryError("the edit does not say which text it replaces")
        return edit.new
    for line_end in (chunks.line_end(text), "\r\n", "\n"):
        old, new = (t.replace("\r\n", "\n").replace("\n", line_end) for t in (edit.old, edit.new))
        if count := text.count(old):
            break
    else:
        raise BoundaryError(f"it does not hold {edit.old!r:.80}")
    if count > 1 and not edit.replace_all:
        raise BoundaryError(f"it holds {edit.old!r:.80} in {count} places")
    if len(text) + count * (len(new) - len(old)) > MAX_BYTES:
        raise BoundaryError(f"it would be larger than the limit of {MAX_BYTES >> 20} MB")
    if not new and count == 1 and old[-1] != "\n" and f"\n{old}{line_end}" in f"\n{text}":
        old += line_end  # a line that is removed leaves no empty one
    return text.replace(old, new)
