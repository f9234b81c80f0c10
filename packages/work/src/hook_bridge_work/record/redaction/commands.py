"""Decides, word by word, what may stay of a command line."""

import re

from hook_bridge.shell_analysis.table import TABLE
from hook_bridge_work.record.redaction import named
from hook_bridge_work.record.redaction.calls import Call
from hook_bridge_work.record.redaction.expected import AN_ID, NOTHING, Expected
from hook_bridge_work.record.redaction.marks import Marks, Piece
from hook_bridge_work.record.redaction.places import Places
from hook_bridge_work.record.redaction.splitting import SimpleCommand, Splitter
from hook_bridge_work.record.redaction.texts import mark_arguments_within
from hook_bridge_work.record.redaction.unexplained import unexplained, unexplained_in_code
from hook_bridge_work.record.redaction.vocabulary import WORDS

_DEEPEST = 4
_SHELLS = frozenset({"sh", "bash", "zsh", "dash", "su"})
_TAKE_A_LINE = frozenset({"ssh", "eval", "watch"})
_FLAG = re.compile(r"--?[a-z-]+=")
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
        call = Call(words, is_captured=command.is_captured, is_piped_to=command.is_piped_to)
        places = Places(call)
        secrets = dict(named.in_arguments(words))
        if call.program in ("echo", "printf") and _feeds_a_password(command, following):
            secrets |= {at: 0 for at in range(call.start + 1, len(words)) if _is_literal(words[at])}
        is_checksum = call.program in ("echo", "printf") and _checks_a_sum(following)
        has_shell, takes_a_line = False, False
        for at, word in enumerate(command.words):
            previous = words[at - 1] if at else ""
            is_script = takes_a_line or (has_shell and previous[:1] + previous[-1:] == "-c")
            if places.names_a_key(at):
                for span in named.tokens(word.text):
                    self._marks.hide(word.part(*span))
            elif at in secrets:
                self._marks.hide(word.part(secrets[at]))
                self._mark_word(word.part(0, secrets[at]), NOTHING)
            elif (is_script or "<<< " in word.text) and " " in word.text and depth < _DEEPEST:
                self.mark(word, depth + 1)
            elif "\n" in word.text:
                self._leave_out_lines(word)
            elif word.text not in WORDS:
                expected = AN_ID if is_checksum else places.expected(at)
                self._mark_word(word, expected, is_code=places.is_code(at))
            has_shell = has_shell or word.text.rpartition("/")[2] in _SHELLS
            takes_a_line = takes_a_line or word.text in _TAKE_A_LINE

    def _mark_word(self, word: Piece, expected: Expected, *, is_code: bool = False) -> None:
        text = word.text
        if text in WORDS or len(text) < 3:
            return
        spans = list(named.in_text(text, is_word=True))
        doubtful = list((unexplained_in_code if is_code else unexplained)(text, expected))
        if " " in text:
            mark_arguments_within(word, self._marks)
            if doubtful and text.islower() and expected == NOTHING and _PHRASE.fullmatch(text):
                spans.append((0, len(text)))  # it may be a passphrase
        for span in spans + doubtful:
            self._marks.hide(word.part(*span))

    def _leave_out_lines(self, word: Piece) -> None:
        """A string of several lines is the contents of a file, as a heredoc is."""
        flag = _FLAG.match(word.text)
        self._marks.leave_out(word.part(flag.end() if flag else 0))


def _feeds_a_password(command: SimpleCommand, following: SimpleCommand) -> bool:
    takers = command.targets or following.words
    return command.is_captured and bool(_READS_A_PASSWORD.search(" ".join(w.text for w in takers)))


def _checks_a_sum(command: SimpleCommand) -> bool:
    words = [word.text for word in command.words]
    return bool(words) and words[0].endswith("sum") and ("-c" in words or "--check" in words)


def _is_literal(word: str) -> bool:
    """Whether an argument of `echo` or `printf` is neither a flag, a format nor a variable."""
    return word not in ("-n", "-e", "-ne") and named.is_value(word.removesuffix("\\n"))
