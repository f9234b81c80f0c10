"""Finds the secrets in text that is no command line, such as a path, a URL or a message."""

import re

from hook_bridge_work.record.redaction import named
from hook_bridge_work.record.redaction.marks import Marks, Piece
from hook_bridge_work.record.redaction.unexplained import random_in_url

_WORD = re.compile(r"""(?<!\S)'([^'\n]*)'|(?<!\S)"([^"\n]*)"|([^\s'"`(),]+)""")
_URL = re.compile(r"""\b(?:https?|wss?)://[^\s'"]+""")


def mark_text(marks: Marks) -> None:
    whole = marks.whole
    for span in (*named.in_text(whole.text), *named.in_environment(whole.text)):
        marks.hide(whole.part(*span))
    for found in _URL.finditer(whole.text):
        url = whole.part(*found.span())
        for span in random_in_url(url.text):
            marks.hide(url.part(*span))
    if " -" in whole.text:
        mark_arguments_within(whole, marks)


def mark_arguments_within(piece: Piece, marks: Marks) -> None:
    """Mark the secret arguments of any command that a text quotes."""
    words = [piece.part(*found.span(found.lastindex or 0)) for found in _WORD.finditer(piece.text)]
    for at, start in named.in_arguments([word.text for word in words]):
        marks.hide(words[at].part(start))
