"""From a command line and a payload to a reply. Nothing raised in between gets past here."""

import os
import time

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.pipeline.invocation import Invocation
from hook_bridge_runner.pipeline.refuse import refuse
from hook_bridge_runner.pipeline.reply import Reply
from hook_bridge_runner.system import die_with_parent, process_id


def respond(asked: list[str] | Invocation, payload: bytes | bytearray) -> Reply:
    invocation = asked if isinstance(asked, Invocation) else Invocation(asked)
    argv, started = invocation.argv, time.monotonic()
    try:
        _ = invocation.arguments
        from hook_bridge_runner.pipeline.judge_event import (
            answer,
        )  # imports the SDK, which may be broken

        return answer(invocation, payload, started)
    except Refusal as refusal:
        return refuse(argv, payload, str(refusal))
    except Exception as error:
        cause = f"the runner failed ({type(error).__name__}: {error!s:.300})"
        return refuse(argv, payload, str(Refusal(cause, "Reinstall hook-bridge.")))


def refuse_lost(argv: list[str], payload: bytes) -> Reply:
    way_out = "Try again. If it recurs, tell the user: HOOK_BRIDGE_WARM=0 turns it off."
    return refuse(argv, payload, str(Refusal("the warm runner died before it answered", way_out)))


def tell_in_background(reply: Reply) -> None:
    """A harness waits for the process to end, so observers get another. The caller must exit."""
    if reply.observation is None or not reply.observation.is_wanted:
        return
    harness = process_id.harness_from(os.getppid())
    if hasattr(os, "fork"):
        try:
            if os.fork():
                return
        except OSError:
            return
        os.setsid()
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        die_with_parent.close_all_but()
    reply.observation.tell(harness)
