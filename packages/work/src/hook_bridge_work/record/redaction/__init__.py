"""Takes secrets and contents out of text, before it reaches the disk.

commands   splitting -> named (what the place gives away), unexplained (all else in doubt)
           calls and places say what is expected of a word, and shapes whether it is made so
reasons    texts (the same, for prose) and quotations (pieces of the event)
stored     both again, for what an earlier release stored
"""

from collections.abc import Iterable

from hook_bridge_work.record.redaction.commands import mark_command
from hook_bridge_work.record.redaction.marks import HIDDEN, LEFT_OUT
from hook_bridge_work.record.redaction.reasons import Redactor, redact
from hook_bridge_work.record.redaction.shortening import KEPT, shorten
from hook_bridge_work.record.redaction.stored import redact_stored

__all__ = ["HIDDEN", "KEPT", "LEFT_OUT", "Redactor", "redact", "redact_command", "redact_stored"]


def redact_command(command: str, keep: Iterable[str] = ()) -> str:
    """A command line without its secrets and the contents that it carries.

    A long one keeps the parts of which the texts in `keep` speak, such as a denial's reason.
    """
    return shorten(mark_command(command).result(), keep)
