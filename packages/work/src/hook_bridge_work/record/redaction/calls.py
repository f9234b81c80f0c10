"""Says what each word of a simple command can be expected to be, from its program."""

import re

from hook_bridge.shell_analysis.forms import CHECK, INSTALL, NETWORK, TEST
from hook_bridge.shell_analysis.table import TABLE
from hook_bridge.shell_analysis.table.credentials import (
    MANAGING_VERBS,
    SETTING_VERBS,
    TAKE_CODE,
    TAKE_NAMES,
    TAKE_TEXT,
    TAKE_VALUES,
)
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
    speaks_of_secrets,
)
from hook_bridge_work.record.redaction.unexplained import is_file
from hook_bridge_work.record.redaction.vocabulary import is_common

_MERELY_A_NAME = re.compile(
    r"(?!(?:pass(?:word|wd|phrase)?|secrets?|token|key|auth|login)$)[\w.~/@*][^\s=]*"
)
_KEEPS_ITS_SECRET = re.compile(r"[A-Za-z_][\w.-]*=\S*|[A-Za-z-]+: .*|\$\{?\w+\}?")
"""A setting, a header or a variable says nothing of the words around it."""
_A_CREDENTIAL = re.compile(
    r"(?i)(?:^|[:_-])(?:token|pass(?:word|wd)?|login|session|authorization|api-?key)s?\b"
)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "while", "until", "do", "time", "!", "{"})
_TAKE_IDS = frozenset({"git", "gh", "glab", "kill", "ps", "alembic", "dvc"})
_HAVE_RUNS = frozenset({"gh", "gcloud", "dagster", "modal"})
_TAKE_JOBS = frozenset({"squeue", "scancel", "sacct", "scontrol", "ollama"})
_BEFORE_AN_ID = {"adb": "-s", "bq": "-j", "aws": "--secret-id", "flutter": "-d", "gpg": "-u"}
_NAME_BY_KEY = frozenset({"s3api", "dynamodb", "versions"})
"""The subcommands whose `--key` or `--secret` is a name."""
_IMAGE = re.compile(r"[a-z\d-]+(?:\.[a-z\d-]+)+(?:/[a-z\d._-]+)+(?::[\w.-]+)?")
_RELATIVE_PATH = re.compile(r"[a-z\d_-]+(?:/[a-z\d_-]+)+")
_SENTENCE = re.compile(r"[A-Z][a-z]+(?: [^\s=]+){2}")
_OF_CREDENTIALS = re.compile(r"(?i)crypt|\bfrom\s+[\w.]*(?:session|token|key|secret)s?\b")
_SOURCE_FILE = re.compile(
    r"(?i)^(?!.*(?:config|settings|env))\S+\.(?:py|[jt]sx?|go|rs|java|kt|swift|rb|c|cpp|h|cs|dart|md)$"
)
_RUN_TASKS = frozenset(
    {"make", "just", "task", "rake", "rails", "mix", "npm", "yarn", "pnpm", "composer", "invoke"}
)
_PRINTERS = frozenset({"echo", "printf", "yes"})
_SEARCHERS = frozenset({"grep", "egrep", "rg", "ag"})
_CLOUDS = frozenset({"aws", "gcloud", "az", "kubectl", "helm", "bq", "gsutil", "databricks"})
"""They take values after a flag or after `set`, so what they create or add is a name."""
_EDITORS = frozenset({"sed", "gsed", "perl", "awk"})
_SCRIPT = re.compile(r"[\d,$]*s[/|#,:@]|/.*/[a-zA-Z]?$|.*[ {]")
_CONTAINERS = frozenset({"docker", "podman"})
_BEFORE_A_NAME = frozenset(
    {
        "npx",
        "uvx",
        "bunx",
        "exec",
        "pull",
        "logs",
        "stop",
        "clone",
        "ssh",
        "make",
        "just",
        "xcrun",
        "simctl",
    }
)
_BEFORE_FREE_TEXT = re.compile(r"-[SG]|--grep|(?:grep|config|variable|credential.*|filter-\w+)$")
_BEFORE_CODE = re.compile(r"-[A-Za-z]{0,3}[ceErQq]|--(?:eval|execute|query|command|sql)|runner")
_QUERY = re.compile(r"(?i)\s*(?:select|with|explain|show|describe)\s")
_SWITCH = re.compile(
    r"--(?:no-|skip-|save|dev$|upgrade|global|local$|yes|force|quiet|verbose|dry-run|json$|wait$)"
)
_MAY_TAKE_A_SECRET = re.compile(r"-[A-Za-z]{0,3}[pPkKtaAwWxXSG]")
_SUBCOMMAND = re.compile(r"[A-Za-z][A-Za-z:._-]*")
_BARE = re.compile(r"[\w:-]+")
_TAKES_A_NAME = frozenset({"-n", "-U", "-d", "-h", "-g", "-o"})
_DEEPEST_SUBCOMMAND = 12


class Call:
    """A program and its arguments."""

    def __init__(self, words: list[str], *, is_captured: bool, is_piped_to: bool) -> None:
        self._words, self._is_piped_to = words, is_piped_to
        self.start, self._path = _find_program(words)
        """Where the program stands, past any assignments and wrappers."""
        self.program = self._path[0] if self._path else ""
        form = TABLE.forms.get(self._path)
        self._work = form.work if form else None
        self._takes_code = self.program in TAKE_CODE or bool(form and form.language)
        arguments = words[self.start + 1 :]
        takes_names = self.program in TAKE_NAMES or (
            self._work in (TEST, CHECK, INSTALL) and "service" not in arguments
        )
        self._verb, self._sets = self._find_verb()
        # The name of a file, a branch or a package may speak of anything.
        talk = [
            word
            for word in words
            if speaks_of_secrets(word)
            and not (takes_names and _MERELY_A_NAME.fullmatch(word))
            and not _KEEPS_ITS_SECRET.fullmatch(word)
            and not (
                word.startswith("--") and expected_after(word.partition("=")[0], NOTHING).mixed
            )
        ]
        if any(map(_A_CREDENTIAL.search, filter(_SUBCOMMAND.fullmatch, talk))):
            self._verb = len(words)  # as in `vault token lookup`
        only_reads = self._verb < len(words) or self.program in _SEARCHERS
        self._is_sensitive = bool(talk) and not only_reads
        self._is_script = form is None and (not self._path or _is_script(words[self.start]))
        passes_on = self.program not in TAKE_NAMES and "--" in arguments
        root = TABLE.forms.get(self._path[:1])
        runs_more = "exec" in arguments[:4] or (self.program in _RUN_TASKS and not takes_names)
        is_closed = form and root and not (root.language or form.language or form.starts)
        self._knows_flags = bool(is_closed) and not passes_on and not runs_more
        # A subcommand or a flag says what the command does. A path or a text may be in passing.
        is_about_secrets = not self._knows_flags or self._sets or any(map(_BARE.fullmatch, talk))
        if self._is_script or (self._is_sensitive and is_about_secrets):
            self._expected = NOTHING
        elif self.program in TAKE_VALUES or (self.program in _PRINTERS and is_captured):
            self._expected = IDENTIFIERS
        elif self.program in _TAKE_JOBS:
            self._expected = A_THING
        elif self.program == "for":
            self._expected = TEXT
        elif form is None or self._is_sensitive or any(map(_BEFORE_FREE_TEXT.match, arguments)):
            self._expected = IDENTIFIERS
        elif takes_names and not passes_on:
            self._expected = TEXT._replace(names=True, ids=self.program in _TAKE_IDS)
        elif self._knows_flags and not self._sets:
            has_subcommands = len(self._path) > 1 or self.program in _CLOUDS
            self._expected = TEXT._replace(
                names=has_subcommands, ids=has_subcommands or self.program in _TAKE_IDS
            )
        else:
            self._expected = IDENTIFIERS

    def _find_verb(self) -> tuple[int, bool]:
        """Where a verb such as `describe` stands, and whether one such as `set` comes first."""
        if self.program not in TAKE_TEXT and self.program not in TAKE_VALUES:
            for at, word in enumerate(self._words[: self.start + _DEEPEST_SUBCOMMAND]):
                if at > self.start and _SUBCOMMAND.fullmatch(word) and not is_file(word):
                    parts = re.split(r"[:._-]", word.lower())
                    ends = (parts[0], parts[-1])
                    if word == "run" and self.program in _HAVE_RUNS:
                        continue
                    if (
                        self.program in _CLOUDS
                        and parts[0] in ("create", "add", "run")
                        and word != "run"
                    ):
                        return len(self._words), False
                    if not SETTING_VERBS.isdisjoint(parts):
                        return len(self._words), True
                    if not MANAGING_VERBS.isdisjoint(ends):
                        return at, False
        return len(self._words), False

    def names_a_key_at(self, at: int) -> bool:
        """Whether a word is the name of an object or of a secret, though its flag says `key`."""
        flag, equals, _ = self._words[at].partition("=")
        flag = flag if equals and flag.startswith("--") else self._words[at - 1]
        subcommands = self._words[self.start : self.start + 3]
        return flag in ("--key", "--secret") and not _NAME_BY_KEY.isdisjoint(subcommands)

    def is_code_at(self, at: int) -> bool:
        """Whether a word is a program or a query, in which only a string can be a secret."""
        word = self._words[at]
        if self.program in ("jq", "gojq", "yq"):
            return word.startswith((".", "{", "[", "select(", "map("))
        follows_its_flag = self._takes_code and _BEFORE_CODE.fullmatch(self._words[at - 1])
        is_code = follows_its_flag and self.program not in _EDITORS and (" " in word or "(" in word)
        return bool(is_code or _QUERY.match(word))

    def expected_at(self, at: int) -> Expected:
        word, previous, expected = self._words[at], self._words[at - 1], self._expected
        if at < self.start:
            return TEXT if _ASSIGNMENT.match(word) or self._knows_flags else IDENTIFIERS
        if at == self.start:  # a word that stands alone may be the answer to a prompt
            return Expected(names=len(self._words) > 1 or self._is_piped_to, identifiers=True)
        is_script = self.program in _EDITORS and _SCRIPT.match(word)
        if is_script or (self._work == NETWORK and word.startswith("$")):  # as in `$API/hooks/...`
            edits_code = expected.identifiers and bool(_SOURCE_FILE.search(self._words[-1]))
            return expected.without_names()._replace(paths=False, words=edits_code)
        if _QUERY.match(word):
            return IDENTIFIERS._replace(labels=False) if _OF_CREDENTIALS.search(word) else TEXT
        if not self._is_sensitive and (self.is_code_at(at) or _SENTENCE.match(word)):
            return TEXT
        if previous == "-m" and self._takes_code and at == self.start + 2:
            return A_NAME
        if word.startswith("--") and "=" in word:
            return self._after_flag(word.partition("=")[0])
        if not word.startswith("-") and self._takes_value(previous):
            expected = self._after_flag(previous)
            is_name = " " not in word or expected.mixed or previous == "-k"
            return expected if is_name else expected.without_names()
        if " " in word:
            return expected.without_names()
        is_unknown = not self._is_script and self._path not in TABLE.forms
        reach = len(self._words) if self._knows_flags else 2 if is_unknown else 1
        if 0 < at - self._verb <= reach and not word.startswith("-"):
            return AN_ID
        if previous == "create" and self.program in _CLOUDS:
            return A_THING
        if (
            _RELATIVE_PATH.fullmatch(word)
            and not self._is_sensitive
            and self.program not in TAKE_VALUES
        ):
            expected = expected._replace(identifiers=True, words=True)
        if not expected.identifiers:  # a script, or something speaks of secrets
            return expected
        if (
            self._words[at - 2] in ("set", "create", "use")
            and previous.isalpha()
            and previous.islower()
        ):
            return expected_after(previous, expected)
        if self.program in _PRINTERS or self.program in TAKE_VALUES:
            return IDENTIFIERS
        if self.program in _CONTAINERS and _IMAGE.fullmatch(word):
            return A_THING
        if self.program in _CONTAINERS and len(word) == 12:
            return expected._replace(ids=True)
        is_subcommand = at == self.start + 1 and (self.program,) in TABLE.parents
        is_package = "install" in self._words[self.start : self.start + 2] and self._knows_flags
        if is_subcommand or is_package or previous in _BEFORE_A_NAME:
            return expected._replace(names=True)
        return expected._replace(words=True) if self._may_be_a_subcommand(at) else expected

    def _may_be_a_subcommand(self, at: int) -> bool:
        """Whether a word is among the first few, all in lower case, and more follow."""
        if self._sets or at > self.start + 3 or at == len(self._words) - 1:
            return False
        is_last = not self._words[at + 1].isalpha()
        if is_last and at > self.start + 1 and self._path not in TABLE.forms:
            return False
        return all(
            word.isalpha() and word.islower() for word in self._words[self.start + 1 : at + 1]
        )

    def _after_flag(self, flag: str) -> Expected:
        """What a flag's value may be. Only a long flag says what it takes."""
        plain = self._expected.without_names()
        if flag == _BEFORE_AN_ID.get(self.program):
            return AN_ID
        if flag == "-m" and self.program in _TAKE_IDS:
            return TEXT
        if flag.startswith(("--", "user.")) or is_common(flag[1:].partition("-")[0].ljust(4)):
            if flag in ("--body", "--message", "--title") and self.program in _TAKE_IDS:
                return TEXT if "variable" not in self._words else plain
            if self._is_sensitive or is_in_doubt(flag):
                return expected_after(flag, plain)
            return expected_after(flag, A_THING if self._knows_flags and not self._sets else TEXT)
        if self.program in TAKE_VALUES:
            return plain
        if flag == "-k" and self._work == TEST:
            return A_NAME
        if self.program in TAKE_TEXT or (self._work == NETWORK and flag in ("-d", "-H", "-F")):
            return plain
        if _MAY_TAKE_A_SECRET.fullmatch(flag):
            return plain._replace(words=False)
        if flag == "-u" and not self._is_script:
            return TEXT
        if flag in ("-s", "-e", "-c"):
            return plain
        if self._knows_flags and (plain.words or flag in _TAKES_A_NAME):
            return expected_after(flag, TEXT._replace(names=flag in _TAKES_A_NAME))
        return expected_after(flag, plain) if len(flag) > 3 else plain

    def _takes_value(self, flag: str) -> bool:
        """Whether the word after a flag may be its value."""
        if not flag.startswith(("-", "user.")) or flag == "--" or "=" in flag:
            return False
        if _SWITCH.match(flag) or (flag in ("-it", "-ti") and self.program in _CONTAINERS):
            return False
        if self.program in TAKE_NAMES:
            return flag in ("-m", "-am", "-S", "-G") or flag.startswith(("--", "user."))
        return flag.startswith("--") or self._work != INSTALL


def _is_script(program: str) -> bool:
    return "/" in program or "." in program or "$" in program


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
