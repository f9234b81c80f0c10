"""Matches one name against `*`, `?` and `[...]`, which git and the shell read alike."""

import re
from functools import lru_cache

_MAX_NAME = 255
_TOKEN = re.compile(r"\\.|\[[!^]?+\]?+(?:\[:[a-z]+:\]|\\.|[^\]]){0,255}+\]|.", re.DOTALL)
_MEMBER = re.compile(r"\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


def matches(pattern: str, name: str) -> bool:
    if "?" in pattern or "[" in pattern or "\\" in pattern:
        return bool(_compiled(pattern).fullmatch(name))
    if "*" not in pattern:
        return pattern == name
    # Most patterns have only stars, and compiling one costs far more than this search.
    first, *middle, last = pattern.split("*")
    start, end = len(first), len(name) - len(last)
    if start > end or not name.startswith(first) or not name.endswith(last):
        return False
    for piece in middle:
        if (found := name.find(piece, start, end)) < 0:
            return False
        start = found + len(piece)
    return True


def example(pattern: str) -> str:
    """A name of the kind that `pattern` describes, such as `_.pem` for `*.pem`."""
    tokens = _TOKEN.findall(pattern.rstrip("*") or "*")
    return "".join(
        "_" if each in "*?" else each[1] if each[0] == "[" and each[1:] else each[-1]
        for each in tokens
    )


def is_bare(pattern: str) -> bool:
    """Whether `pattern` says nothing of a name, as `*` and `*.*` do."""
    return not pattern.startswith(".") and not pattern.strip("*?.")


def escape(text: str) -> str:
    """A pattern that matches only `text`. It adds no backslash, which is Windows' separator."""
    return re.sub(r"[*?[]", r"[\g<0>]", text)


@lru_cache(maxsize=4096)
def _compiled(pattern: str) -> re.Pattern[str]:
    tokens = _TOKEN.findall(pattern)
    if len(tokens) - tokens.count("*") > _MAX_NAME:  # a long argument that is no glob at all
        return re.compile("(?!)")
    pieces = [""]
    for token in tokens:
        if token == "*":
            if pieces[-1] or len(pieces) == 1:
                pieces.append("")
        else:
            pieces[-1] += _expression(token)
    first, *rest = pieces
    # A piece between two stars keeps its first match, so the search never backtracks far.
    middle = "".join(f"(?>.*?{piece})" for piece in rest[:-1])
    return re.compile(f"{first}{middle}.*{rest[-1]}" if rest else first, re.DOTALL)


def _expression(token: str) -> str:
    if token == "?":
        return "."
    if token[0] != "[" or len(token) == 1:
        return re.escape(token[-1])
    is_negated = token[1] in "!^"
    members = "/"  # no name holds one, and it keeps the set from being empty
    for name, low, high in _MEMBER.findall(token[1 + is_negated : -1]):
        members += _CLASSES.get(name, "") + re.escape(low)
        if high > low:
            members += f"-{re.escape(high)}"
    return f"[{'^' * is_negated}{members}]"
