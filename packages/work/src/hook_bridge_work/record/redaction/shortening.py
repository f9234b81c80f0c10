"""Shortens a long command around the parts that matter."""

import re
from collections import Counter
from collections.abc import Iterable

from hook_bridge_work.record.redaction.marks import LEFT_OUT

KEPT = 2000
"""How many characters of a text are stored."""
_PART = re.compile(r"(?:[^\n;&|]{1,200}(?![^\s;&|])|[^\n;&|]{1,200}|(?=[\n;&|]))[\n;&|]{0,3}")
_WORD = re.compile(r"\w{2,}")
_GAP = f" {LEFT_OUT} "


def shorten(command: str, keep: Iterable[str]) -> str:
    """Keep the start, the parts that share rare words with `keep`, and then the two ends."""
    if len(command) <= KEPT:
        return command
    parts = _PART.findall(command)
    wanted = {word for text in keep for word in _WORD.findall(text[:KEPT].lower())}
    shared = [wanted.intersection(_WORD.findall(part.lower())) for part in parts]
    counts = Counter(word for words in shared for word in words)
    scores = [sum(1 / counts[word] for word in words) for words in shared]
    best = sorted((at for at, score in enumerate(scores) if score), key=lambda at: -scores[at])[:4]
    last = len(parts) - 1
    neighbours = [at + step for at in best for step in (-1, 1) if 0 <= at + step <= last]
    by_nearness = sorted(range(len(parts)), key=lambda at: min(at, 2 * (last - at)))
    chosen, room = set[int](), KEPT - 8 * len(_GAP)
    for at in dict.fromkeys([0, *best, *neighbours, *by_nearness]):
        room -= len(parts[at])
        if room < 0:
            break
        chosen.add(at)
    kept = [_GAP * (at > 0 and at - 1 not in chosen) + parts[at] for at in sorted(chosen)]
    return "".join(kept) + _GAP.rstrip() * (last not in chosen)
