"""Decides, word by word, what may stay of a command line."""

import re

from hook_bridge.shell_analysis.forms import CHECK, INSTALL, TEST
from hook_bridge.shell_analysis.table import TABLE
from hook_bridge.shell_analysis.table.credentials import TAKE_NAMES
from hook_bridge_work.record.redaction import named
from hook_bridge_work.record.redaction.marks import NOWHERE, Marks, Piece
from hook_bridge_work.record.redaction.splitting import SimpleCommand, Splitter
from hook_bridge_work.record.redaction.texts import mark_arguments_within
from hook_bridge_work.record.redaction.unexplained import (
    NOTHING,
    Expected,
    expected_after,
    is_file,
    unexplained,
)
from hook_bridge_work.record.redaction.vocabulary import WORDS

_DEEPEST = 4
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "while", "until", "do", "time", "!", "{"})
_SHELLS = frozenset({"sh", "bash", "zsh", "dash", "su"})
_TAKE_A_LINE = frozenset({"ssh", "eval", "watch"})
_TAKE_IDS = frozenset({"git", "gh", "glab", "kill", "ps", "alembic"})
_CONTAINERS = frozenset({"docker", "podman"})
_MESSAGE_FLAGS = frozenset({"-m", "--message", "--title", "--body", "--notes", "--description"})
_BEFORE_A_NAME = frozenset({"npx", "uvx", "bunx", "exec", "install", "pull", "logs", "ssh"})
_SWITCH = re.compile(r"--(?:$|no-|save|dev$|upgrade|global|yes|force|quiet|verbose)")
_SEARCHES_HISTORY = re.compile(r"-[SG]|--grep|(?:grep|credential.*|filter-\w+)$")
_PHRASE = re.compile(r"[\w!.-]+(?: [\w!.-]+){1,7}")
_READS_A_PASSWORD = re.compile(r"(?i)stdin|with-token|passw|secret|login|sudo -S|\benv add")


def mark_command(command: str, *, is_stored: bool = False) -> Marks:
    marks = Marks(command)
    _Line(marks, is_stored).mark(marks.whole, 0)
    for span in named.in_environment(command):
        marks.hide(marks.whole.part(*span))
    return marks


class _Line:
    def __init__(self, marks: Marks, is_stored: bool) -> None:
        self._marks = marks
        self._splitter = Splitter(marks, is_stored=is_stored)

    def mark(self, script: Piece, depth: int) -> None:
        commands = self._splitter.split(script)
        glued_at: int | None = None
        for command, following in zip(commands, [*commands[1:], SimpleCommand()], strict=True):
            for target in command.targets:
                self._mark_word(target, Expected(names=True))
            if command.comment:
                self._mark_word(command.comment.part(0, 2000), NOTHING)
                self._marks.leave_out(command.comment.part(2000))
            if not command.words:
                continue
            first, last = command.words[0], command.words[-1]
            # An unquoted `&` or `;` in a password makes a command of its other half.
            if glued_at in first.places[:1] and (first.text,) not in TABLE.forms:
                self._marks.hide(first)
            before = len(self._marks.secrets)
            self._mark_command(command, following, depth)
            if last.text and any(last.text.endswith(each) for each in self._marks.secrets[before:]):
                glued_at = last.places[-1] + 2

    def _mark_command(self, command: SimpleCommand, following: SimpleCommand, depth: int) -> None:
        words = [word.text for word in command.words]
        start, path = _program(words)
        program = path[0] if path else ""
        is_sensitive = bool(named.SPEAKS_OF_SECRETS.search(" ".join(words).lower()))
        expected = _expected(path, words[start + 1 :], is_sensitive)
        secrets = dict(named.in_arguments(words))
        if program in ("echo", "printf") and _feeds_a_password(command, following):
            secrets |= {at: 0 for at in range(start + 1, len(words)) if _is_literal(words[at])}
        has_shell, takes_a_line = False, False
        for at, word in enumerate(command.words):
            previous = words[at - 1] if at else ""
            is_script = takes_a_line or (has_shell and previous[:1] + previous[-1:] == "-c")
            if at in secrets:
                self._marks.hide(word.part(secrets[at]))
                self._mark_word(word.part(0, secrets[at]), NOTHING)
            elif (is_script or "<<< " in word.text) and " " in word.text and depth < _DEEPEST:
                self.mark(word, depth + 1)
            elif "\n" in word.text:
                self._leave_out_lines(word)
            elif at == start:
                is_alone = len(words) == 1  # it may be the answer to a prompt
                self._mark_word(word, Expected(names=not is_alone and not is_sensitive))
            elif at < start:
                self._mark_word(word, Expected(identifiers=expected.identifiers))
            else:
                self._mark_word(word, _expected_of(word.text, previous, program, expected))
            has_shell = has_shell or word.text.rpartition("/")[2] in _SHELLS
            takes_a_line = takes_a_line or word.text in _TAKE_A_LINE

    def _mark_word(self, word: Piece, expected: Expected) -> None:
        text = word.text
        if text in WORDS or len(text) < 3:
            return
        spans = list(named.in_text(text, is_word=True))
        doubtful = list(unexplained(text, expected))
        if " " in text:
            mark_arguments_within(word, self._marks)
            if doubtful and text.islower() and not expected.names and _PHRASE.fullmatch(text):
                spans.append((0, len(text)))  # it may be a passphrase
        for span in spans + doubtful:
            self._marks.hide(word.part(*span))

    def _leave_out_lines(self, word: Piece) -> None:
        """A string of several lines is the contents of a file, as a heredoc is."""
        places = [place for place in word.places if place != NOWHERE]
        flag = re.match(r"--?[a-z-]+=|", word.text)
        kept = flag.end() if flag else 0
        self._marks.leave_out(Piece(word.text[kept:], places[kept:]))


def _program(words: list[str]) -> tuple[int, tuple[str, ...]]:
    """Where the program stands, past any wrappers, and its name and subcommands in the table."""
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
        elif (form.starts == "command" or (form.language and words[at - 1] == "-m")) and (
            (name,) in TABLE.forms
        ):
            start, path = at, (name,)
    return start, path


def _expected(path: tuple[str, ...], arguments: list[str], is_sensitive: bool) -> Expected:
    form = TABLE.forms.get(path)
    if form is None or "config" in arguments:
        return NOTHING
    program = path[0]
    if program == "git" and any(map(_SEARCHES_HISTORY.match, arguments)):
        return NOTHING
    takes_names = program in TAKE_NAMES or form.work in (TEST, CHECK, INSTALL)
    if is_sensitive:  # but the name of a file or a branch may speak of anything
        speaking = (each for each in arguments if named.SPEAKS_OF_SECRETS.search(each.lower()))
        if not takes_names or not all(is_file(each) or _is_branch(each) for each in speaking):
            return NOTHING
    return Expected(takes_names, program in _TAKE_IDS, identifiers=True)


def _expected_of(word: str, previous: str, program: str, expected: Expected) -> Expected:
    """What explains one argument, where the command as a whole explains `expected`."""
    if previous.startswith("--") and program not in TAKE_NAMES and not _SWITCH.match(previous):
        expected = expected._replace(names=False)
    if previous.startswith("-"):
        expected = expected_after(previous, expected)
    if expected.identifiers:  # the program is known, and nothing speaks of secrets
        is_message = previous in _MESSAGE_FLAGS and word.count(" ") > 1
        if program in _CONTAINERS and len(word) == 12:
            return expected._replace(ids=True)
        if is_message or previous in _BEFORE_A_NAME:
            return expected._replace(names=True)
    return expected


def _is_branch(word: str) -> bool:
    return "/" in word and " " not in word and ":" not in word and "=" not in word


def _feeds_a_password(command: SimpleCommand, following: SimpleCommand) -> bool:
    takers = command.targets or following.words
    return command.is_captured and bool(_READS_A_PASSWORD.search(" ".join(w.text for w in takers)))


def _is_literal(word: str) -> bool:
    """Whether an argument of `echo` or `printf` is neither a flag, a format nor a variable."""
    return word not in ("-n", "-e", "-ne") and named.is_value(word.removesuffix("\\n"))
