"""Reads the values that look secret out of a secret file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets.setting_names import is_secret_name
from hook_bridge_guards.secrets.shapes import is_placeholder, url_passwords
from hook_bridge_guards.targets.names import word_set

_SETTING = Regex(
    r"""(?<![\w.-])(?P<name>[\w.-]++)["']?+[ \t]*+(?:=>?+|:(?!//)(?![ \t]*+[{\[])|(?<=['"]),)"""
    r"""[ \t]*+(?:"{3}(?P<block>.{0,8000}?)"{3}|"(?P<double>(?:[^"\\]|\\.){0,8000}+)"(?!\w)"""
    r"""|'(?P<single>[^']{0,8000}+)'(?!\w)|`(?P<back>[^`]{0,8000}+)`|(?P<bare>[^\n]*+))""",
    re.DOTALL,
)
_NETRC = Regex(r"(?<!\S)(password)[ \t]+([^\s=:]\S*)")
_PGPASS = Regex(r"(?m)^[^\s:]+:(?:\d+|\*):[^\s:]+:([^\s:]+):(.+)$")
_ENCODED_LINE = Regex(r"(?m)^[ \t]*+([A-Za-z\d+/]{20,}+={0,2})[ \t]*$")
_PUBLIC_BLOCK = Regex(r"-----BEGIN (?:CERTIFICATE|(?:\w+ )?PUBLIC KEY)-----[A-Za-z\d+/=\s]*+")
_LONG_WORD = Regex(r"[A-Za-z\d]{16,}")
_COMMENT = Regex(r"[ \t]#.*")
_PLAIN_WORDS = Regex(r"[A-Za-z]+(?:[ _.-][A-Za-z]+)*|\d+")
_IDENTIFIER = Regex(r"(?i)(?:id|sha|commit|revision|version|digest|name|bucket|host)\Z")
_NEVER_SECRET = word_set(
    "true false yes no on off none null nil undefined localhost 127.0.0.1 0.0.0.0 development "
    "production staging enabled disabled required optional"
)
_WORD_LENGTH = 16
"""A value of plain words that is shorter than this could be anywhere in a text by chance."""


class Value(NamedTuple):
    text: str
    beside: str | None = None
    """If the value could be there by chance, the name beside which it counts as the secret."""


def secret_values(text: str) -> set[Value]:
    """The secrets in a file of settings (dotenv, INI, YAML, JSON, TOML, netrc), or of one key."""
    values: set[Value] = set()
    text = _PUBLIC_BLOCK.sub("", text)
    for name, value in _settings(text):
        if is_secret_name(name):
            values.update(under_secret_name(name, value))
        elif not _IDENTIFIER.search(name) and not value.startswith(("/", "./", "~")):
            for word in value.split():
                if drawn := [each for each in _LONG_WORD.findall(word) if _looks_random(each)]:
                    values.update(map(Value, drawn if "://" in word else [word]))
    values.update(Value(each) for each in _ENCODED_LINE.findall(text) if not each.isalpha())
    for user, password in url_passwords(text):
        values.update(under_secret_name(user, password))
    if len(words := text.split()) == 1 and not re.search(r"[=:].|^[\[{#]", words[0]):
        values.update(each for each in under_secret_name("", words[0].rstrip("=")) if each.text)
    return values


def _settings(text: str) -> Iterator[tuple[str, str]]:
    for found in _SETTING.finditer(text):
        name, value = found["name"], found[found.lastgroup or ""]
        if found.lastgroup == "bare":
            value = _COMMENT.sub("", value).strip()
            if "#" in value:  # some loaders start a comment there, and others do not
                yield name, value.partition("#")[0]
        yield from _inner_settings(value)
        yield name, value
        if found.lastgroup == "double" and "\\" in value:
            yield name, re.sub(r"\\(.)", r"\1", value.replace("\\n", "\n"))
    yield from _NETRC.findall(text) if "machine" in text or "login" in text else ()
    yield from (("password", password) for _, password in _PGPASS.findall(text))


def _inner_settings(value: str) -> list[tuple[str, str]]:
    """Those within a value, as in a connection string or in JSON."""
    return re.findall(r"""(?<![\w.-])([\w.-]++)(?:=|\\?": ?\\?")["']?([^\s;&"'\\]+)""", value)


def under_secret_name(name: str, value: str) -> Iterator[Value]:
    for line in map(str.strip, value.split("\n")):
        if len(line) < 3 or line.lower() in _NEVER_SECRET or is_placeholder(line):
            continue
        if line.startswith("-----") and line.endswith("-----") and len(line) < 50:
            continue  # the first or the last line of a key
        if line.startswith(("./", "../", "~/")) or re.fullmatch(r"(/[a-z_.-]+){2,}", line):
            continue  # where the secret is kept
        is_common = len(line) < 6 or (len(line) < _WORD_LENGTH and _PLAIN_WORDS.fullmatch(line))
        yield Value(line, name if is_common and "\n" not in value else None)


def _looks_random(word: str) -> bool:
    """Whether digits and letters take turns more often than in any name."""
    return len(re.findall(r"\d+", word)) >= 3 or (
        not word.isalpha() and len(re.findall(r"[A-Z]+", word)) >= 5
    )
