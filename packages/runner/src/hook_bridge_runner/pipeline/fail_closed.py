"""Makes sure that every call of the runner gets a reply: any error becomes a refusal."""

import time
from contextlib import suppress

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.pipeline.invocation import Invocation
from hook_bridge_runner.pipeline.refuse import refuse
from hook_bridge_runner.pipeline.reply import Reply


def judge_or_refuse(
    asked: list[str] | Invocation, payload: bytes | bytearray, workers: Workers | None = None
) -> Reply:
    """The reply to `payload`. `asked` is the command line.

    A caller that passes `workers` must have them finish, once the harness has the reply.
    """
    if workers is None:
        with Workers() as own:
            return judge_or_refuse(asked, payload, own)
    invocation = asked if isinstance(asked, Invocation) else Invocation(asked)
    argv, started = invocation.argv, time.monotonic()
    try:
        _ = invocation.arguments
        # This imports the SDK, which may be broken.
        from hook_bridge_runner.pipeline.judge_event import judge_event

        return judge_event(invocation, payload, started, workers)
    except Refusal as refusal:
        return _refused(argv, payload, str(refusal))
    except Exception as error:
        cause = f"the runner failed ({type(error).__name__}: {error!s:.300})"
        return _refused(argv, payload, str(Refusal(cause, "Reinstall hook-bridge.")))


def _refused(argv: list[str], payload: bytes | bytearray, problem: str) -> Reply:
    return observed(refuse(argv, payload, problem), argv, payload)


def observed(refusal: Reply, argv: list[str], payload: bytes | bytearray) -> Reply:
    """A refusal with what observers are to be told of it, unless the SDK is too broken for that."""
    with suppress(Exception):
        from hook_bridge_runner.pipeline.unjudged import observation_of

        return refusal._replace(observation=observation_of(refusal, argv, payload))
    return refusal
