"""Carries any arguments as one plain word, through cmd and Windows PowerShell.

Neither passes quotes, `%` or line breaks on to a program whole. So `+` joins the arguments, and
`~` with two hex digits stands for each byte that a shell might act on.
"""

import re

FLAG = "--escaped"
_SPECIAL = re.compile(rb"[^\w./:-]")
_ESCAPE = re.compile(rb"~([0-9A-F]{2})")


def pack(words: list[str]) -> list[str]:
    """The flag and the word that stand for `words`, or nothing if there are none."""
    encoded = (each.encode(errors="surrogatepass") for each in words)
    escaped = (_SPECIAL.sub(lambda found: b"~%02X" % found[0][0], each) for each in encoded)
    return [FLAG, b"+".join(escaped).decode()] if words else []


def unpack(word: str) -> list[str]:
    encoded = word.encode(errors="surrogatepass").split(b"+")
    plain = (_ESCAPE.sub(lambda found: bytes([int(found[1], 16)]), each) for each in encoded)
    return [each.decode(errors="replace") for each in plain]
