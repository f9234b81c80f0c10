"""Turns argument lists and exceptions into text that is fit for the ledger."""

import os
import re
import subprocess
from collections.abc import Sequence

from hook_bridge_work.record.redaction import LEFT_OUT, redact, redact_command

_MOST_WORDS = 300
_PLAIN = re.compile(r"[\w@%+=:,./-]+")
_OPTION = re.compile(r"[\w.-]+=|-[A-Za-z]|")


def describe_command(words: Sequence[str]) -> str:
    text = " ".join(map(_quote, words[:_MOST_WORDS]))
    return redact_command(text + f" {LEFT_OUT}" * (len(words) > _MOST_WORDS))


def _quote(word: str) -> str:
    """Quote a word as a person would. For redaction, shlex's `'-pa!'` and `'"'"'` hide secrets."""
    if _PLAIN.fullmatch(word):
        return word
    head = found[0] if (found := _OPTION.match(word)) else ""
    value = word[len(head) :]
    value = LEFT_OUT if "\n" in value.strip() else redact_command(value)  # it may be a command
    if "'" in value:
        return head + '"' + re.sub(r'(["\\$`])', r"\\\1", value) + '"'
    return f"{head}'{value}'"


def describe_error(error: str | BaseException) -> str:
    """An error's first line. Later lines tend to quote files and output."""
    try:
        text = str(error)
        if isinstance(error, subprocess.CalledProcessError | subprocess.TimeoutExpired):
            if isinstance(error.cmd, list | tuple):
                command = describe_command([os.fsdecode(each) for each in error.cmd])
            else:
                command = redact_command(os.fsdecode(error.cmd))
            text = text.replace(f"'{error.cmd}'", f"({command})")
    except Exception:  # its `__str__` is the user's
        text = ""
    line = redact(text.strip().partition("\n")[0])
    if isinstance(error, str):
        return line
    return f"{type(error).__name__}: {line}".removesuffix(": ")
