"""Finds the name that a misspelled one was meant to be."""

from collections.abc import Iterable

_SHORTEST = 4


def meant(name: str, known: Iterable[str]) -> str | None:
    """The first known name that differs from `name` only in letter case and by one slip.

    Two slips would be too many: they turn the real tool `Skill` into `Shell`.
    """
    near = (each for each in known if _is_one_slip(name.lower(), each.lower()))
    return next((each for each in near if len(each) >= _SHORTEST), None)


def _is_one_slip(first: str, second: str) -> bool:
    """Whether at most one letter was added, lost, replaced, or swapped with its neighbour."""
    while first and first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    is_swap = first[:2] == second[1::-1] and first[2:] == second[2:]
    return is_swap or first[1:] in (second, second[1:]) or first == second[1:]
