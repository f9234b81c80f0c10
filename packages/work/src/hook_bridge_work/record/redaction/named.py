"""Finds the credentials that their surroundings give away, however plain they look."""

import os
import re
from collections.abc import Iterator, Sequence

from hook_bridge.shell_analysis.table.credentials import SECRETS, Secret
from hook_bridge_work.record.redaction.expected import HARMLESS_KEY
from hook_bridge_work.record.redaction.marks import MASKS
from hook_bridge_work.record.redaction.unexplained import Span, is_file
from hook_bridge_work.record.redaction.vocabulary import is_common

# A guard that is wrong raises a false alarm, and we only lose a word. So these are wider than its.
_ENDINGS = (
    r"pass(?:w(?:or)?d|phrase|code|in|out)?s?|pwd?|secrets?|token|credentials?|creds|cookie|bearer"
    r"|authorization|[a-z\d][_.-]?(?:key|auth)|signature|jwt|session_?id|connection_?string"
    r"|(?<![a-z])(?:sig|pat|sk|psk|pin|t?otp|salt|pepper|mnemonic)"
)
_SECRET_NAME = re.compile(rf"(?i)(?:{_ENDINGS})(?:[_.-]?(?:base|value|string|b64|hex|prod|\d+))?$")
_OTHER_NAME = re.compile(
    r"(?i)^(?:OLD)?(?-i:PWD)$|^NOPASSWD$|^-+(?:no|ask|with|skip|use|show)-|(?:by|com)pass$|(?:mon|hot|new|gen)key$"
)

_SETTING = re.compile(
    r"""(?<![\w.-])([\w.-]++)(?:\\*+['"])?+\]?+[ \t]*+(=>|:=|:-|=(?!=)|:(?!//|:))[ \t]*+"""
)
_QUOTED = re.compile(r"""[bfr$]?(\\{0,8}+['"])(.*?)(?:(?<!\\)\1|$)""", re.DOTALL)
_NEXT_SETTING = r"[&,;] ?[A-Za-z_][\w.-]{2,40}="
_BARE = re.compile(rf"""(?:(?!{_NEXT_SETTING}|\\n)[^\s'"])*+""")
_REST_OF_WORD = re.compile(rf"(?:(?!{_NEXT_SETTING}|\\n).)*+", re.DOTALL)
_REST_OF_HEADER = re.compile(r"""(?:[^\n'"]|(?<==)"[^"\n]*")*+""")
_NO_VALUE = re.compile(
    r"(?:(?i:bearer|basic|token) )?(?:\$(?:env:)?[A-Z_][A-Z\d_]*|\$\{\w+\}?|\$\d|%s|%\w+%"
    r"|\$\{\{[\w. ]+\}\}|\[redacted\]|\[…\])|(?i:true|false|none|null|yes|no|on|off)|\d|\W{0,3}"
    # What names a secret, says where it is kept, or gives its type.
    r"|\$\(\(.*|(?:env:|(?:process\.)?env\.)[A-Z_]+|os\.(?:environ\[|getenv\()['\"\w]*[\])]?"
    r"|file:[\w./-]+|(?:Bearer|Basic) ?|\[?nil(?:\).*)?|op://[\w ./-]+|arn:aws[\w:/.-]+"
    r"|(?:id|type)=[\w-]+,(?:src|env|id)=\S+"
    r"|(?:[A-Z_]+=[a-z][\w-]*:(?:latest|\d{1,3}),?)+|projects/[\w-]+/secrets/[\w/-]+"
    r"|(?:string|binary|text|digest|str)(?::(?:uniq|index|unique|redact))?"
)
_CALL = r"(?i)(?:login|auth|password|hashpw)\w{0,20}+=?\("
_BY_WHAT_PRECEDES = [
    (hint, re.compile(source, re.DOTALL))
    for hint, source in (
        ("private key", r"(-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|\Z))"),
        ("@", r"://[^\s:/@]*+:(?!\d+/[\w/.-]*@)([^\s]{1,300})@"),
        ("@", r"://(?!(?:git|hg|root|admin|postgres|user|ubuntu)@)([^\s:/]{6,300})@"),
        ("@", r"(?<![\w.@:-])[\w.-]++:(?!//)(\S{1,300})@(?:tcp\(|[a-z][\w-]*\.[a-z]|local)"),
        ("@", r"(?<![\w./@:-])\w++/(\S{1,300})@(?://|[a-z][\w.-]*+[:/]\w)"),
        ("x-oauth", r"://([^\s:]{1,300}):x-oauth-basic@"),
        ("bearer", r"(?i)\bbearer\s++(?!tokens?\b|auth)([^\s'\"]{4,})"),
        ("pass:", r"(?<![\w-])pass:(\S+)"),
        ("machine", r"\blogin(?:\s|\\n)++\S+?(?:\s|\\n)++password\s++((?:(?!\\n)\S)+)"),
        ("password", r"(?i)password(?:\s++is|\s++for\s++\S++\s*+=)?\s++\\*+['\"](.+?)\\*+['\"]"),
        ("identified", r"(?i)\bidentified\s++(?:with\s++\S++\s++)?by\s++['\"]?([^'\";]+)"),
        ("(", rf"""{_CALL}(?:[^()]{{0,80}},\s*+)?b?['"]([^'"]+)['"]\s*+\)"""),
        ("hooks.slack", r"hooks\.slack\.com/\w+/([^\s'\"]+)"),
        ("/api/webhooks/", r"/api/webhooks/([^\s'\"]+)"),
        ("telegram", r"api\.telegram\.org/bot([^\s'\"]+)"),
    )
]  # fmt: skip
_LONG_RUN = re.compile(r"[\w-]{20,}")
_NO_TOKEN = re.compile(r"[a-z_-]+|[A-Z_]+|[a-f\d-]+")
_RANDOM = re.compile(
    r"(?<![A-Za-z\d])(?=[a-z\d]*+[A-Z])(?=[A-Z\d]*+[a-z])(?=(?:[A-Za-z]*+\d){3})"
    r"[A-Za-z\d]{24,}+[\w+=-]*+"
)
_GUARDS_HOOK = "secrets:"
"""How the name of a hook of the `secrets` guard starts."""
_WITHIN_A_REFERENCE = re.compile(r"arn:aws[\w:-]*:$|--(?:set|update)-secrets=(?:\S*,)?$")
_USER = re.compile(r"[^:%,]*[:%,]")
_SWITCH = re.compile(r"-|/(?i:user|persistent|add|domain)\b")
"""With those of `net` on Windows, which may stand before the password."""
_SETTERS = frozenset({"set", "config", "setx", "setenv", "--arg", "config:set"})


def is_secret_name(name: str) -> bool:
    """Whether a variable, flag, header or field holds a secret, by its name."""
    name = name[-60:]
    is_other = _OTHER_NAME.search(name) or HARMLESS_KEY.search(name)
    return bool(_SECRET_NAME.search(name[-30:])) and not is_other


def is_value(text: str) -> bool:
    """False for what only stands for a secret, such as a variable."""
    if text.startswith("$") and text[1:].isidentifier() and text.islower():  # `$token`, or `$ecret`
        return not all(len(word) < 4 or is_common(word) for word in text[1:].split("_"))
    return not _NO_VALUE.fullmatch(text)


def in_text(text: str, *, is_word: bool = False) -> Iterator[Span]:
    """Where a text has a credential. In one word of a command, a value may have spaces."""
    if "=" in text or ":" in text:
        yield from _settings(text, is_word)
    lower = text.lower()
    for hint, pattern in _BY_WHAT_PRECEDES:
        if hint in lower:
            yield from (each.span(1) for each in pattern.finditer(text) if is_value(each[1]))
    yield from tokens(text)
    if not is_word:  # in a command, its place may explain a random word
        yield from (each.span() for each in _RANDOM.finditer(text))


def tokens(text: str) -> Iterator[Span]:
    """Where a text has a token of a known shape."""
    if not all(map(_NO_TOKEN.fullmatch, _LONG_RUN.findall(text))):
        from hook_bridge_guards.secrets import shapes  # slow to import, and seldom needed

        yield from shapes.spans(text, shapes.long_runs(text))


def in_environment(text: str) -> Iterator[Span]:
    """Where a text has the value of one of our own secret variables."""
    for name, value in os.environ.items():
        if len(value) >= 8 and value in text and value[0] != "/" and is_secret_name(name):
            yield from (each.span() for each in re.finditer(re.escape(value), text))


def _settings(text: str, is_word: bool) -> Iterator[Span]:
    done = 0
    for setting in _SETTING.finditer(text):
        name, start = setting[1], setting.end()
        if start < done or not is_secret_name(name) or setting[0] == _GUARDS_HOOK:
            continue
        if _WITHIN_A_REFERENCE.search(text, max(start - 200, 0), setting.start()):
            continue
        is_whole = is_word and setting.start() == 0
        if (quoted := _QUOTED.match(text, start)) and not text[start - 1 : start + 2].endswith(
            "' "
        ):
            start, end = quoted.span(2)
        else:
            is_header = setting[2] == ":" and name.lower().endswith(("authorization", "cookie"))
            pattern = _REST_OF_HEADER if is_header else _REST_OF_WORD if is_whole else _BARE
            end = (pattern.match(text, start) or setting).end()
            if not is_whole and not is_header:
                end = start + len(text[start:end].rstrip("),;}"))
                if setting[0].endswith(": ") and _is_prose(text[start : end + 2]):
                    continue
        done, value = end, text[start:end]
        if is_value(value) and not _names_its_file(name, value) and not MASKS.match(value):
            yield start, end


def _is_prose(words: str) -> bool:
    """As after the colon of `Found a secret: remove it`."""
    first, _, rest = words.partition(" ")
    return is_file(first) or (rest.isalpha() and is_common(first.lower()))


def _names_its_file(name: str, value: str) -> bool:
    return _is_a_path(value) if "pass" in name.lower() else is_file(value)


def _is_a_path(value: str) -> bool:
    """As the value of `curl -b` may be."""
    has_a_suffix = value.startswith("/") and "." in value[-6:]
    return (has_a_suffix or value.startswith(("./", "~/", "/run/", "/tmp/"))) and is_file(value)


def in_arguments(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Which words of a command hold a credential, and where in each it starts."""
    seen, found, sets = set(), set(), False
    for index, word in enumerate(words):
        program = word.rpartition("/")[2].removesuffix(".exe")
        if program in SECRETS and program not in seen:
            seen.add(program)
            for at, start in _of_program(SECRETS[program], [program, *words[index + 1 :]]):
                value = words[index + at][start:]
                if is_value(value) and not _is_a_path(value):
                    found.add(index + at)
                    yield index + at, start
        if word == "=" and index:
            is_name = is_secret_name(words[index - 1].rstrip("]"))
        else:
            takes_a_value = (sets or word.startswith("-")) and "=" not in word
            is_name = word.lower() == "password:" or (takes_a_value and is_secret_name(word))
        if is_name and index not in found and index + 1 < len(words) and not _is_a_path(word):
            value = words[index + 1]
            if is_value(value) and not value.startswith("-") and not _names_its_file(word, value):
                yield index + 1, 0
        sets = sets or word in _SETTERS


def _of_program(secret: Secret, words: list[str]) -> Iterator[tuple[int, int]]:
    if secret.only_with and set(secret.only_with.split()).isdisjoint(words):
        return
    for flag in secret.attached.split():
        yield from ((at, len(flag)) for at, word in enumerate(words) if word.startswith(flag))
    yield from _values(secret.flags, words)
    for at, start in _values(secret.pairs, words):
        if pair := _USER.match(words[at][start:]):
            # With no password, the user's name is a key.
            yield at, start + (pair.end() if words[at][start + pair.end() :] else 0)
    for at, start in _values(secret.settings, words):
        yield at, words[at].find("=", start) + 1 or start
    for marker in secret.after.split():
        name, number = (marker[:-2], int(marker[-1])) if marker[-1].isdigit() else (marker, 1)
        yield from ((at, 0) for at in _operands_after(name, words)[number - 1 : number])
    for name in secret.last.split():
        yield from ((at, 0) for at in _operands_after(name, words)[-1:])


def _operands_after(name: str, words: list[str]) -> list[int]:
    first = words.index(name) + 1 if name in words else len(words)
    return [at for at in range(first, len(words)) if not _SWITCH.match(words[at])]


def _values(flags: str, words: list[str]) -> Iterator[tuple[int, int]]:
    for flag in flags.split():
        is_letter = len(flag) == 2 and flag[0] == "-"
        for at, word in enumerate(words):
            ends_cluster = is_letter and len(word) <= 5 and word[:1] == "-" and word[1:].isalpha()
            if word == flag or (ends_cluster and word[-1] == flag[1]):
                if at + 1 < len(words) and not words[at + 1].startswith("--"):
                    yield at + 1, 0
            elif word.startswith(f"{flag}="):
                yield at, len(flag) + 1
            elif is_letter and word.startswith(flag) and not is_common(word[1:]):
                yield at, 2
