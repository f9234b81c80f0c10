"""From a command line and a payload to a reply. Nothing raised in between gets past here."""

import time

from hook_bridge_runner import arguments
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.refuse import refuse
from hook_bridge_runner.reply import Reply


def respond(argv: list[str], payload: bytes | bytearray) -> Reply:
    started = time.monotonic()
    try:
        parsed = arguments.parse(argv)
        from hook_bridge_runner.answer import answer  # imports the SDK, which may be broken

        return answer(parsed, payload, started)
    except Refusal as refusal:
        return refuse(argv, payload, str(refusal))
    except Exception as error:
        cause = f"the runner failed ({type(error).__name__}: {error!s:.300})"
        return refuse(argv, payload, str(Refusal(cause, "Reinstall hook-bridge.")))
