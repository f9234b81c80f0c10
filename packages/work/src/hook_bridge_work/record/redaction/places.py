"""Says what each word of a simple command can be expected to be, from where it stands."""

import re

from hook_bridge.shell_analysis.forms import INSTALL, NETWORK, TEST
from hook_bridge.shell_analysis.table import TABLE
from hook_bridge.shell_analysis.table.credentials import TAKE_NAMES, TAKE_TEXT, TAKE_VALUES
from hook_bridge_work.record.redaction.calls import ASSIGNMENT, CLOUDS, Call
from hook_bridge_work.record.redaction.expected import (
    A_NAME,
    A_THING,
    AN_ID,
    IDENTIFIERS,
    NOTHING,
    TEXT,
    Expected,
    expected_after,
    is_in_doubt,
)
from hook_bridge_work.record.redaction.shapes import SHORT_HASH
from hook_bridge_work.record.redaction.vocabulary import is_common, listed

_TAKE_IDS = listed("git gh glab kill ps alembic dvc")
_TAKE_JOBS = listed("squeue scancel sacct scontrol ollama")
_PRINTERS = listed("echo printf yes")
_EDITORS = listed("sed gsed perl awk")
_CONTAINERS = listed("docker podman")
_NAME_BY_KEY = listed("s3api dynamodb versions")
"""The subcommands whose `--key` or `--secret` is a name."""

_BEFORE_AN_ID = {
    "adb": "-s",
    "aws": "--secret-id",
    "bq": "-j",
    "codesign": "--sign",
    "flutter": "-d",
    "gpg": "-u",
}
_BEFORE_A_NAME = listed("npx uvx bunx exec pull logs stop clone ssh make just xcrun simctl")
_BEFORE_FREE_TEXT = re.compile(r"-[SG]|--grep|(?:grep|config|variable|credential.*|filter-\w+)$")
_BEFORE_CODE = re.compile(r"-[A-Za-z]{0,3}[ceErQq]|--(?:eval|execute|query|command|sql)|runner")
_SWITCH = re.compile(
    r"--(?:no-|skip-|save|dev$|upgrade|global|local$|yes|force|quiet|verbose|dry-run|json$|wait$)"
)
_MAY_TAKE_A_SECRET = re.compile(r"-[A-Za-z]{0,3}[pPkKtaAwWxXSG]")
_TAKES_A_NAME = listed("-n -U -d -h -g -o")
_TAKES_AN_ID = listed("-j -o -r -f -n -g")

_BARE = re.compile(r"[\w:-]+|(?i:/user:.*)")
_IMAGE = re.compile(r"[a-z\d-]+(?:\.[a-z\d-]+)+(?:/[a-z\d._-]+)+(?::[\w.-]+)?")
_RELATIVE_PATH = re.compile(r"[a-z\d_-]+(?:/[a-z\d_-]+)+")
_SENTENCE = re.compile(r"[A-Z][a-z]+(?: [^\s=]+){2}")
_EDITING_SCRIPT = re.compile(r"[\d,$]*s[/|#,:@]|/.*/[a-zA-Z]?$|.*[ {]")
_QUERY = re.compile(r"(?i)\s*(?:select|with|explain|show|describe)\s")
_OF_CREDENTIALS = re.compile(r"(?i)crypt|\bfrom\s+[\w.]*(?:session|token|key|secret)s?\b")
_SOURCE_FILE = re.compile(
    r"(?i)^(?!.*(?:config|settings|env))\S+\.(?:py|[jt]sx?|go|rs|java|kt|swift|rb|c|cpp|h|cs|dart|md)$"
)


class Places:
    """The places of one call's words, by their index."""

    def __init__(self, call: Call) -> None:
        self._call, self._words = call, call.words
        self._usual = _usual(call)

    def names_a_key(self, at: int) -> bool:
        """Whether a word is the name of an object or of a secret, though its flag says `key`."""
        flag, equals, _ = self._words[at].partition("=")
        flag = flag if equals and flag.startswith("--") else self._words[at - 1]
        subcommands = self._call.arguments[:2]
        return flag in ("--key", "--secret") and not _NAME_BY_KEY.isdisjoint(subcommands)

    def is_code(self, at: int) -> bool:
        """Whether a word is a program or a query, in which only a string can be a secret."""
        call, word = self._call, self._words[at]
        if call.program in ("jq", "gojq", "yq"):
            return word.startswith((".", "{", "[", "select(", "map("))
        follows_its_flag = call.takes_code and _BEFORE_CODE.fullmatch(self._words[at - 1])
        is_code = follows_its_flag and call.program not in _EDITORS and (" " in word or "(" in word)
        return bool(is_code or _QUERY.match(word))

    def expected(self, at: int) -> Expected:
        call, word, previous = self._call, self._words[at], self._words[at - 1]
        if at < call.start:
            return TEXT if ASSIGNMENT.match(word) or call.knows_flags else IDENTIFIERS
        if at == call.start:  # a word that stands alone may be the answer to a prompt
            return Expected(names=len(self._words) > 1 or call.is_piped_to, identifiers=True)
        if of_text := self._of_text(at):
            return of_text
        if previous == "-m" and call.takes_code and at == call.start + 2:
            return A_NAME
        if word.startswith("--") and "=" in word:
            return self._after_flag(word.partition("=")[0])
        if not word.startswith("-") and self._takes_value(previous):
            expected = self._after_flag(previous)
            is_name = " " not in word or expected.mixed or previous == "-k"
            return expected if is_name else expected.without_names()
        return self._usual.without_names() if " " in word else self._of_operand(at)

    def _of_text(self, at: int) -> Expected | None:
        """For a word that is a script, a query or a sentence, wherever it stands."""
        call, word = self._call, self._words[at]
        is_script = call.program in _EDITORS and _EDITING_SCRIPT.match(word)
        if is_script or (call.work == NETWORK and word.startswith("$")):  # as in `$API/hooks/...`
            edits_code = self._usual.identifiers and bool(_SOURCE_FILE.search(self._words[-1]))
            return self._usual.without_names()._replace(paths=False, words=edits_code)
        if _QUERY.match(word):
            return IDENTIFIERS._replace(labels=False) if _OF_CREDENTIALS.search(word) else TEXT
        if not call.is_sensitive and (self.is_code(at) or _SENTENCE.match(word)):
            return TEXT
        return None

    def _of_operand(self, at: int) -> Expected:
        call, word, previous = self._call, self._words[at], self._words[at - 1]
        expected = self._usual
        if self._follows_the_verb(at):
            return AN_ID
        if previous == "create" and call.program in CLOUDS:
            return A_THING
        may_be_a_value = call.is_sensitive or call.program in TAKE_VALUES
        if _RELATIVE_PATH.fullmatch(word) and not may_be_a_value:
            expected = expected._replace(identifiers=True, words=True)
        if not expected.identifiers:  # a script, or something speaks of secrets
            return expected
        if self._words[at - 2] in ("set", "create", "use") and _is_lower_word(previous):
            return expected_after(previous, expected)
        if call.program in _PRINTERS or call.program in TAKE_VALUES:
            return IDENTIFIERS
        if call.program in _CONTAINERS and _IMAGE.fullmatch(word):
            return A_THING
        is_commit = call.program in _TAKE_IDS and "config" not in call.arguments
        if (is_commit or call.program in _CONTAINERS) and SHORT_HASH.fullmatch(word):
            return expected._replace(ids=True)
        is_subcommand = at == call.start + 1 and (call.program,) in TABLE.parents
        is_package = call.knows_flags and "install" in (call.program, *call.arguments[:1])
        if is_subcommand or is_package or previous in _BEFORE_A_NAME:
            return expected._replace(names=True)
        return expected._replace(words=True) if self._may_be_a_subcommand(at) else expected

    def _follows_the_verb(self, at: int) -> bool:
        """Whether a word is what `get`, `delete` or the like works on."""
        call = self._call
        if call.verb is None or self._words[at].startswith("-"):
            return False
        reach = (
            len(self._words) if call.knows_flags else 1 if call.is_known or call.is_script else 2
        )
        return 0 < at - call.verb <= reach

    def _may_be_a_subcommand(self, at: int) -> bool:
        """Whether a word is among the first few, all in lower case, and more follow."""
        call = self._call
        if call.sets or at > call.start + 3 or at == len(self._words) - 1:
            return False
        is_last = not self._words[at + 1].isalpha()
        if is_last and at > call.start + 1 and not call.is_known:
            return False
        return all(map(_is_lower_word, self._words[call.start + 1 : at + 1]))

    def _after_flag(self, flag: str) -> Expected:
        """What a flag's value may be."""
        if flag == _BEFORE_AN_ID.get(self._call.program):
            return AN_ID
        if flag == "-m" and self._call.program in _TAKE_IDS:
            return TEXT
        is_long = flag.startswith(("--", "user.")) or is_common(flag[1:].partition("-")[0].ljust(4))
        return self._after_long_flag(flag) if is_long else self._after_short_flag(flag)

    def _after_long_flag(self, flag: str) -> Expected:
        call, plain = self._call, self._usual.without_names()
        if flag in ("--body", "--message", "--title") and call.program in _TAKE_IDS:
            return TEXT if "variable" not in self._words else plain
        if call.is_sensitive or is_in_doubt(flag):
            return expected_after(flag, plain)
        return expected_after(flag, A_THING if call.knows_flags and not call.sets else TEXT)

    def _after_short_flag(self, flag: str) -> Expected:
        """A letter does not say what it takes, but some are seldom used for a secret."""
        call, plain = self._call, self._usual.without_names()
        if flag == "-k" and call.work == TEST:
            return A_NAME
        is_sent = call.work == NETWORK and flag in ("-d", "-H", "-F")
        if is_sent or call.program in TAKE_TEXT or call.program in TAKE_VALUES:
            return plain
        if _MAY_TAKE_A_SECRET.fullmatch(flag):
            return plain._replace(words=False)
        if flag == "-u" and not call.is_script:
            return TEXT
        if flag in _TAKES_AN_ID and plain.identifiers and not (call.sets or call.is_sensitive):
            return TEXT._replace(ids=True, names=flag in _TAKES_A_NAME)
        if flag in ("-s", "-e", "-c"):
            return plain
        if call.knows_flags and (plain.words or flag in _TAKES_A_NAME):
            return expected_after(flag, TEXT._replace(names=flag in _TAKES_A_NAME))
        return expected_after(flag, plain) if len(flag) > 3 else plain

    def _takes_value(self, flag: str) -> bool:
        """Whether the word after a flag may be its value."""
        call = self._call
        if not flag.startswith(("-", "user.")) or flag == "--" or "=" in flag:
            return False
        if _SWITCH.match(flag) or (flag in ("-it", "-ti") and call.program in _CONTAINERS):
            return False
        if call.program in TAKE_NAMES:
            return flag in ("-m", "-am", "-S", "-G") or flag.startswith(("--", "user."))
        return flag.startswith("--") or call.work != INSTALL


def _usual(call: Call) -> Expected:
    """What a call's words may be, where their own place says no more."""
    # A subcommand or a flag says what the command does. A path or a text may be in passing.
    is_about_secrets = not call.knows_flags or call.sets or any(map(_BARE.fullmatch, call.talk))
    if call.is_script or (call.is_sensitive and is_about_secrets):
        return NOTHING
    if call.program in TAKE_VALUES or (call.program in _PRINTERS and call.is_captured):
        return IDENTIFIERS
    if call.program in _TAKE_JOBS:
        return A_THING
    if call.program == "for":
        return TEXT
    if not call.is_known or call.is_sensitive or any(map(_BEFORE_FREE_TEXT.match, call.arguments)):
        return IDENTIFIERS
    if call.takes_names and not call.passes_on:
        return TEXT._replace(names=True, ids=call.program in _TAKE_IDS)
    if call.knows_flags and not call.sets:
        has_subcommands = len(call.path) > 1 or call.program in CLOUDS
        return TEXT._replace(
            names=has_subcommands, ids=has_subcommands or call.program in _TAKE_IDS
        )
    return IDENTIFIERS


def _is_lower_word(word: str) -> bool:
    return word.isalpha() and word.islower()
