"""Runs hooks under any harness, and fails closed."""

# Every event imports this package and some of its folders, so no `__init__.py` imports anything.

READ_LIMIT = 64 * 1024 * 1024 + 1
"""One byte more than the SDK accepts, so that the SDK can tell a payload that is too large."""


def collect_garbage_seldom() -> None:
    """Imports make many objects and no garbage. Searching them takes a sixth of a short process."""
    import gc

    gc.set_threshold(200_000)
