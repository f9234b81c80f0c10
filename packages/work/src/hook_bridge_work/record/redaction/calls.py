"""Says what one simple command does, as far as that tells whether a secret may stand in it."""

import re

from hook_bridge.shell_analysis.forms import CHECK, INSTALL, TEST
from hook_bridge.shell_analysis.table import TABLE
from hook_bridge.shell_analysis.table.credentials import (
    MANAGING_VERBS,
    SETTING_VERBS,
    TAKE_CODE,
    TAKE_NAMES,
    TAKE_TEXT,
    TAKE_VALUES,
)
from hook_bridge_work.record.redaction.expected import speaks_of_secrets
from hook_bridge_work.record.redaction.shapes import FORMS
from hook_bridge_work.record.redaction.unexplained import is_file

ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
CLOUDS = frozenset({"aws", "gcloud", "az", "kubectl", "helm", "bq", "gsutil", "databricks"})
"""They take values after a flag or after `set`, so what they create or add is a name."""

_KEYWORDS = frozenset({"if", "then", "elif", "else", "while", "until", "do", "time", "!", "{"})
_RUN_TASKS = frozenset(
    {"make", "just", "task", "rake", "rails", "mix", "npm", "yarn", "pnpm", "composer", "invoke"}
)
_SEARCHERS = frozenset({"grep", "egrep", "rg", "ag"})
_SUBCOMMAND = re.compile(r"[A-Za-z][A-Za-z:._-]*")
_DEEPEST_SUBCOMMAND = 12
_MERELY_A_NAME = re.compile(
    r"(?!(?:pass(?:word|wd|phrase)?|secrets?|token|key|auth|login)$)[\w.~/@*][^\s=]*"
)
_KEEPS_ITS_SECRET = re.compile(
    r"(?:-[DP])?[A-Za-z_][\w.-]*=\S*|[A-Za-z-]+: .*|\$\{?\w+\}?|[A-Z_]+_[A-Z_]+"
)
"""A setting, a header or a variable says nothing of the words around it."""
_MAY_TAKE_SEVERAL = re.compile(r"--(?!no-)[^=]*(?:pass(?:word|wd)?|login|credentials?|auth|crypt)")
"""As in `--reset-password USER PASSWORD`. Any other long flag speaks only for its own value."""
_A_CREDENTIAL = re.compile(
    r"(?i)(?:^|[:_-])(?:token|pass(?:word|wd)?|login|session|authorization|api-?key)s?\b"
)


class Call:
    """A program and its arguments."""

    def __init__(self, words: list[str], *, is_captured: bool, is_piped_to: bool) -> None:
        self.words, self.is_captured, self.is_piped_to = words, is_captured, is_piped_to
        self.start, self.path = _find_program(words)
        """Where the program stands, past any assignments and wrappers, and its subcommands."""
        self.program = self.path[0] if self.path else ""
        self.arguments = words[self.start + 1 :]

        form, root = TABLE.forms.get(self.path), TABLE.forms.get(self.path[:1])
        self.is_known = form is not None
        self.is_script = not form and (not self.path or bool(re.search("[/.$]", words[self.start])))
        self.work = form.work if form else None
        self.takes_code = self.program in TAKE_CODE or bool(form and form.language)
        self.takes_names = self.program in TAKE_NAMES or (
            self.work in (TEST, CHECK, INSTALL) and "service" not in self.arguments
        )
        self.passes_on = self.program not in TAKE_NAMES and "--" in self.arguments
        """Whether some arguments are for another program."""
        runs_a_task = self.program in _RUN_TASKS and not self.takes_names
        runs_more = self.passes_on or runs_a_task or "exec" in self.arguments[:4]
        is_closed = form and root and not (root.language or form.language or form.starts)
        self.knows_flags = bool(is_closed) and not runs_more
        """Whether the table's program is the one that reads the flags."""

        self.talk = [word for word in words[self.start :] if self._is_talk(word)]
        self.verb, self.sets = self._find_verb()
        if any(map(_A_CREDENTIAL.search, filter(_SUBCOMMAND.fullmatch, self.talk))):
            self.verb = None  # as in `vault token lookup`
        only_reads = self.verb is not None or self.program in _SEARCHERS
        self.is_sensitive = bool(self.talk) and not only_reads

    def _is_talk(self, word: str) -> bool:
        """Whether a word says that the command handles a secret, which may stand anywhere in it."""
        if not speaks_of_secrets(word) or _KEEPS_ITS_SECRET.fullmatch(word):
            return False
        if word.startswith("--"):
            return bool(_MAY_TAKE_SEVERAL.fullmatch(word))
        if word == self.words[self.start] or word.lower().startswith("/user:"):
            return True
        # The name of a file, a branch or a package may speak of anything.
        if self.takes_names:
            return not _MERELY_A_NAME.fullmatch(word) and not FORMS.fullmatch(word)
        return not ("/" in word and is_file(word)) and not FORMS.fullmatch(word)

    def _find_verb(self) -> tuple[int | None, bool]:
        """Where a verb such as `describe` stands, and whether one such as `set` comes first."""
        if self.program in TAKE_TEXT or self.program in TAKE_VALUES:
            return None, False
        for at, word in enumerate(self.arguments[: _DEEPEST_SUBCOMMAND - 1], self.start + 1):
            if not _SUBCOMMAND.fullmatch(word) or is_file(word):
                continue
            parts = re.split(r"[:._-]", word.lower())
            if parts[-1] == "run" and parts[0] in MANAGING_VERBS:
                return at, False
            if parts[-1] == "run" and not MANAGING_VERBS.isdisjoint(self.words[at + 1 : at + 2]):
                continue  # a noun, as in `gh run view`
            if self.program in CLOUDS and parts[0] in ("create", "add", "run") and word != "run":
                break
            if not SETTING_VERBS.isdisjoint(parts):
                return None, True
            if parts[0] in MANAGING_VERBS or parts[-1] in MANAGING_VERBS:
                return at, False
        return None, False


def _find_program(words: list[str]) -> tuple[int, tuple[str, ...]]:
    """Where the program stands, and its name and subcommands as the table has them."""
    start, path = len(words), tuple[str, ...]()
    for at, word in enumerate(words):
        name = word.rpartition("/")[2]
        if not path:
            if word not in _KEYWORDS and not ASSIGNMENT.match(word):
                start, path = at, (name,)
        elif (*path, word) in TABLE.forms:
            path += (word,)
        elif (form := TABLE.forms.get(path)) is None:
            break
        elif (name,) in TABLE.forms and (
            form.starts == "command" or (form.language and words[at - 1] == "-m")
        ):
            start, path = at, (name,)
    return start, path
