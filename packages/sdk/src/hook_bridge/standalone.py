"""Runs a hook file as a program, which reads one Context and prints the Verdict."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from hook_bridge import state, wire
from hook_bridge._generated.models import Context, Defer, Verdict
from hook_bridge.combine import Judge, combine, gather
from hook_bridge.errors import BoundaryError

if TYPE_CHECKING:
    from hook_bridge.hooks import Hook

_USAGE = "run() takes one or more functions decorated with @hook"
_collectors: "list[list[Hook[Any, Any]]]" = []


def run(*hooks: "Hook[Any, Any]") -> None:
    """Answer one Context from standard input, with those of `hooks` that handle its event.

    Prints one Verdict, or a list if several add up. The exit code is 0 for any verdict, a deny
    too, and 1 for a failure. Under the runner, this call only says which hooks to run.
    """
    if not all(hasattr(each, "dispatch") for each in hooks) or (_collectors and not hooks):
        raise TypeError(_USAGE)
    if _collectors:
        _collectors[-1].extend(hooks)
        return
    if not hooks:
        _fail(_USAGE)
    with _reply_stream() as reply:
        try:
            ctx = wire.decode_context(wire.parse(_read_input(), "the Context"))
            store = state.StateStore(given := state.encode(ctx.state))
            judges = [_judge_for(each, store) for each in hooks if ctx.event in each.events]
            verdicts = [wire.encode_verdict(each) for each in _reply(gather(ctx, judges))]
            if store.take() != given:
                verdicts[-1]["state"] = json.loads(store.take())
        except BoundaryError as error:
            _fail(str(error))
        except SystemExit as error:
            _fail(f"the hook exited ({error.code}) and gave no verdict")
        print(json.dumps(verdicts if len(verdicts) > 1 else verdicts[0]), file=reply)


def _reply(verdicts: list[Verdict]) -> list[Verdict]:
    """Where rules are named the runner adds up, since a mode may drop one and keep another."""
    if any(getattr(each, "rule", None) for each in verdicts):
        return [each for each in verdicts if not each.is_defer]
    return combine(verdicts) or [Defer()]


def _read_input() -> bytes:
    if hasattr(sys.stdin, "buffer"):
        return sys.stdin.buffer.read(wire.MAX_BYTES + 1)
    return sys.stdin.read(wire.MAX_BYTES + 1).encode(errors="surrogatepass")


@contextmanager
def _reply_stream() -> Iterator[TextIO]:
    """Keep standard output for the reply, and send all that the hook prints to standard error."""
    if _has_descriptor(sys.stdin) and _has_descriptor(sys.stdout):
        with os.fdopen(os.dup(1), "w") as reply:
            os.dup2(2, 1)  # never undone, because a thread or an exit handler can print later
            yield reply
    else:  # a test has replaced a stream, and its process still needs its descriptors
        stdout = sys.stdout
        with redirect_stdout(sys.stderr):
            yield stdout


def _has_descriptor(stream: TextIO) -> bool:
    try:
        return stream.fileno() >= 0
    except (AttributeError, OSError, ValueError):
        return False


def _fail(message: str) -> NoReturn:
    print(f"hook-bridge: {message}", file=sys.stderr)
    raise SystemExit(1)


def _judge_for(hook: "Hook[Any, Any]", store: state.StateStore) -> Judge:
    change = None

    def judge(ctx: Context) -> list[Verdict]:
        nonlocal change
        use = state.StateUse(lambda: store, change)
        use.give_to(ctx := ctx.model_copy())
        verdicts = hook.verdicts(ctx)
        change = use.save()
        return verdicts

    return judge


@contextmanager
def collecting() -> "Iterator[list[Hook[Any, Any]]]":
    """Make `run` only list its hooks, with no IO. The runner uses this to load a hook file."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()
