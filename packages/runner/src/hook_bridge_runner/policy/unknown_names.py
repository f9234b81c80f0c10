"""Words the complaint about a name that means nothing."""

from collections.abc import Iterable


def unknown(name: object, what: str, known: Iterable[str]) -> str:
    """Say that `name` is not a `what`, with the nearest name that is."""
    from difflib import get_close_matches

    names = list(known)
    near = [each for each in names if each.endswith((f".{name}", f"/{name}"))]
    near += get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    if near:
        return f"{name!r:.80} is no {what}. Did you mean {near[0]!r}?"
    listed = f" Use {', '.join(names)}." if 0 < len(names) <= 12 else ""
    return f"{name!r:.80} is no {what}.{listed}"
