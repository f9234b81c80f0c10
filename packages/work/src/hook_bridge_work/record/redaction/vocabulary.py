"""The words that commands and hooks commonly use. Any other word may be a password.

The list leaves out well-known passwords, and the short everyday words of which passphrases are
made.
"""

import re
from importlib.resources import files

from hook_bridge.shell_analysis.table import TABLE, credentials

_LISTED = files(__package__).joinpath("words.txt").read_text("ascii")
_PROGRAMS = " ".join({name for path in TABLE.forms for name in path} | credentials.SECRETS.keys())
WORDS = frozenset(_LISTED.split() + re.findall(r"[a-z\d]+", _PROGRAMS.lower()))
_PREFIXED = re.compile(r"(?:re|un|de|pre|sub|non|auto|multi|lib)(.{4,})")
_ENDINGS = ("s", "es", "ed", "d", "ing", "er", "r", "ers", "ly", "able")


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def is_common(word: str) -> bool:
    """Whether a word in lower case is listed, or is a form of one that is."""
    if word in WORDS or (word.endswith(("ies", "ied")) and f"{word[:-3]}y" in WORDS):
        return True
    if (prefixed := _PREFIXED.match(word)) and prefixed[1] in WORDS:
        return True
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 3:
            verb = stem + "e" if ending == "ing" else stem
            if stem in WORDS or verb in WORDS:
                return True
    return False


def is_compound(word: str) -> bool:
    """Whether a word in lower case is two listed ones, as `storefront` is."""
    if len(word) > 20 or "pass" in word or "secret" in word:
        return False
    return any(word[:at] in WORDS and is_common(word[at:]) for at in range(4, len(word) - 3))
