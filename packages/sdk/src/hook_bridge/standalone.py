"""A hook file as a program: one Context on standard input, its Verdict on standard output."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from hook_bridge import wire
from hook_bridge._generated.models import Context, Defer, Verdict
from hook_bridge.combine import settle
from hook_bridge.errors import BoundaryError

if TYPE_CHECKING:
    from hook_bridge.hooks import Hook

_collectors: "list[list[Hook[Any, Any]]]" = []


def run(*hooks: "Hook[Any, Any]") -> None:
    """Answer one Context from standard input, with those of `hooks` that handle its event.

    Prints one Verdict, or a list where several add up. The exit code tells health alone:
    0 for any verdict, 1 for a failure. Under the runner, this only says which hooks to run.
    """
    if not hooks or not all(hasattr(each, "dispatch") for each in hooks):
        raise TypeError("run() takes one or more functions decorated with @hook")
    if _collectors:
        _collectors[-1].extend(hooks)
        return
    with os.fdopen(os.dup(1), "w") as reply:
        os.dup2(2, 1)  # for good: what the hook or its children print must not join the reply
        try:
            message = wire.parse(sys.stdin.buffer.read(wire.MAX_BYTES + 1), "the Context")
            ctx = wire.read_context(message)
            judges = [partial(_judge, each) for each in hooks if ctx.event in each.events]
            verdicts = [wire.dump(each) for each in settle(ctx, judges) or [Defer()]]
        except BoundaryError as error:
            sys.exit(f"hook-bridge: {error}")
        except SystemExit as error:
            sys.exit(f"hook-bridge: the hook exited ({error.code}) and gave no verdict")
        print(json.dumps(verdicts if len(verdicts) > 1 else verdicts[0]), file=reply)


def _judge(hook: "Hook[Any, Any]", ctx: Context) -> list[Verdict]:
    return [hook.dispatch(ctx)]


@contextmanager
def collecting() -> "Iterator[list[Hook[Any, Any]]]":
    """Have `run` list its hooks and do no IO. The runner loads hook files under this."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()
