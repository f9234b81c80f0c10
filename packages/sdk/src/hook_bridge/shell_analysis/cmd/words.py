"""Splits a Windows command line into words, as a program does for itself."""

import re

from hook_bridge.shell_analysis.words import Pieces

_VARIABLE = (
    r"%([A-Za-z_][\w()]*+)(:[^%\n]{0,200}+)?%|!([A-Za-z_]\w*+)!|%%?(~[a-z]{0,9})?([A-Za-z\d*])"
)
_PIECE = re.compile(rf'(?P<slashes>\\++)"?|""?|[ \t]++|{_VARIABLE}|[^\\" \t%!]++|.', re.S)


def split(text: str, *, loops: str = "", escapes: bool = True, expands: bool = True) -> list[str]:
    """`loops` has the letters of the `for` variables. cmd's built-ins know no `escapes`."""
    words: list[str] = []
    pieces, is_quoted = Pieces(), False
    for found in _PIECE.finditer(text):
        piece, slashes = found[0], found["slashes"]
        if slashes and piece[-1] == '"':
            is_escaped = escapes and len(slashes) % 2 == 1
            pieces.quoted(slashes[: len(slashes) // 2] + '"' * is_escaped if escapes else slashes)
            is_quoted ^= not is_escaped
        elif piece[0] == '"':
            pieces.quoted('"' if piece == '""' and is_quoted and escapes else "")
            is_quoted ^= piece == '"'
        elif piece[0] in " \t" and not is_quoted:
            words += [pieces.word()] if pieces.text else []
            pieces = Pieces()
        elif expands and (name := found[2] or found[4]):
            name = "PWD" if name.upper() == "CD" else name.upper()
            is_whole = not found[3]
            pieces.expansion("$PWD" if name == "PWD" else piece, name if is_whole else "@", False)
        elif found[6] and found[6] in loops:
            is_whole = found[5] in (None, "~", "~f")
            pieces.expansion(piece, f"${found[6]}" if is_whole else "@", False)
        else:
            pieces.quoted(piece)
    return [*words, pieces.word()] if pieces.text else words
