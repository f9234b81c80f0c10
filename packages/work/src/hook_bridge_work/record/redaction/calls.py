"""Says what each word of a simple command can be expected to be, from its program."""

import re

from hook_bridge.shell_analysis.forms import CHECK, INSTALL, NETWORK, TEST
from hook_bridge.shell_analysis.table import TABLE
from hook_bridge.shell_analysis.table.credentials import TAKE_NAMES
from hook_bridge_work.record.redaction.unexplained import NOTHING, Expected, expected_after

_SPEAKS_OF_SECRETS = re.compile(
    r"pass|pwd|secret|token|cred|auth(?!or\b)|key|log[io]n|crypt|cookie|sign|vault|unlock|netrc"
)
_MERELY_A_NAME = re.compile(
    r"(?!(?:pass(?:word|wd|phrase)?|secrets?|token|key|auth|login)$)[\w.~/@*][^\s=]*"
)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "while", "until", "do", "time", "!", "{"})
_TAKE_IDS = frozenset({"git", "gh", "glab", "kill", "ps", "alembic"})
_EDITORS = frozenset({"sed", "gsed", "perl", "awk"})
_SCRIPT = re.compile(r"[\d,$]*s[/|#,:@]|/.*/[a-zA-Z]?$|.*[ {]")
_CONTAINERS = frozenset({"docker", "podman"})
_BEFORE_A_NAME = frozenset(
    {"npx", "uvx", "bunx", "exec", "pull", "logs", "stop", "clone", "ssh", "make", "just"}
)
_BEFORE_FREE_TEXT = re.compile(r"-[SG]|--grep|(?:grep|config|variable|credential.*|filter-\w+)$")
_SWITCH = re.compile(r"--(?:no-|save|dev$|upgrade|global|yes|force|quiet|verbose)")


class Call:
    """A program and its arguments."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        self.start, self._path = _find_program(words)
        """Where the program stands, past any assignments and wrappers."""
        self.program = self._path[0] if self._path else ""
        form = TABLE.forms.get(self._path)
        self._work = form.work if form else None
        arguments = words[self.start + 1 :]
        takes_names = self.program in TAKE_NAMES or (
            self._work in (TEST, CHECK, INSTALL) and "service" not in arguments
        )
        # The name of a file, a branch or a package may speak of anything.
        self._is_sensitive = any(
            _SPEAKS_OF_SECRETS.search(word.lower())
            and not (takes_names and _MERELY_A_NAME.fullmatch(word))
            for word in words
        )
        if self.program not in TAKE_NAMES and "--" in arguments:  # the rest is another program's
            takes_names = False
        if form is None or self._is_sensitive:
            self._expected = NOTHING
        elif any(map(_BEFORE_FREE_TEXT.match, arguments)):
            self._expected = Expected(identifiers=True)
        else:
            self._expected = Expected(takes_names, self.program in _TAKE_IDS, identifiers=True)

    def expected_at(self, at: int) -> Expected:
        word, previous, expected = self._words[at], self._words[at - 1], self._expected
        if at < self.start:
            return Expected(identifiers=expected.identifiers)
        if at == self.start:  # a word that stands alone may be the answer to a prompt
            return Expected(names=len(self._words) > 1)
        if " " in word or (previous.startswith("-") and self._takes_text(previous)):
            expected = expected.without_names()
        is_script = self.program in _EDITORS and _SCRIPT.match(word)
        if is_script or (self._work == NETWORK and word.startswith("$")):  # as in `$API/hooks/...`
            return expected.without_names()._replace(paths=False)
        if previous.startswith(("-", "user.")):
            expected = expected_after(previous, expected)
        if not expected.identifiers:  # the program is unknown, or something speaks of secrets
            return expected
        if self.program in _CONTAINERS and len(word) == 12:
            return expected._replace(ids=True)
        is_subcommand = at == self.start + 1 and (self.program,) in TABLE.parents
        if " " not in word and (is_subcommand or previous in _BEFORE_A_NAME):
            return expected._replace(names=True)
        return expected

    def _takes_text(self, flag: str) -> bool:
        """Whether the word after a flag may be its value, and so anything at all."""
        if self.program in TAKE_NAMES:
            return flag in ("-m", "--message")
        if flag.startswith("--"):
            return not _SWITCH.match(flag)
        return self._work != INSTALL


def _find_program(words: list[str]) -> tuple[int, tuple[str, ...]]:
    """Where the program stands, and its name and subcommands as the table has them."""
    start, path = len(words), tuple[str, ...]()
    for at, word in enumerate(words):
        name = word.rpartition("/")[2]
        if not path:
            if word not in _KEYWORDS and not _ASSIGNMENT.match(word):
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
