"""Seeded damage, for the parsers that we wrote. MUTATION_ROUNDS=20 tries twenty times as much."""

import copy
import os
import random

SCALE = int(os.environ.get("MUTATION_ROUNDS", "1"))
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    "",
    "x",
    "(",
    "\0",
    "\ud800",
    [],
    [[]],
    [None],
    {},
    {"hooks": 1},
]


def mutants(samples, noise, count, seed=0):
    """Samples with a few spans dropped, repeated, moved or replaced by noise.

    A sample is a text, or a list of texts or bytes that each stay whole.
    """
    chance = random.Random(seed)
    for _ in range(count * SCALE):
        parts = list(chance.choice(samples))
        nothing = parts[0][:0]
        for _ in range(chance.randint(1, 3)):
            start = chance.randint(0, len(parts))
            span = slice(start, start + chance.choice([0, 0, 1, 1, 2, 8, 40]))
            other = chance.randint(0, len(parts))
            borrowed = parts[other : other + chance.choice([1, 4, 30])]
            parts[span] = chance.choice(
                [[], parts[span] * 2, borrowed, *[[chance.choice(noise)]] * 3]
            )
        yield nothing.join(parts)


def reshaped(value, count, seed=0):
    """Copies of a JSON value, each with one part missing or of another kind."""
    chance = random.Random(seed)
    for _ in range(count * SCALE):
        holder, key = chance.choice(list(_places(changed := copy.deepcopy(value))))
        if chance.random() < 0.15:
            del holder[key]
        else:
            holder[key] = chance.choice(ODD_VALUES)
        yield changed


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
