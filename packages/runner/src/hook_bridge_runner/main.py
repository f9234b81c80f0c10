"""`hook-bridge-runner`: a native payload in, the native reply out. Keep its imports light."""

import os
import sys

# One byte more than the SDK reads, so that it can tell a payload that is too large.
READ_LIMIT = 64 * 1024 * 1024 + 1
_LOST = (
    "the warm runner died before it answered. Try again. If it recurs, tell the user: "
    "HOOK_BRIDGE_WARM=0 turns it off."
)


def main(*, warm: bool = True) -> None:
    argv = sys.argv[1:]
    if argv[:1] == ["--serve"]:
        from hook_bridge_runner.warm import server

        server.main(*argv[1:])
    if {"-h", "--help", "--version"} & set(argv[:1]) or os.isatty(0):
        from hook_bridge_runner.arguments import answer_person

        answer_person(argv)

    payload = sys.stdin.buffer.read(READ_LIMIT) if sys.stdin else b""
    warm = warm and hasattr(os, "fork") and os.environ.get("HOOK_BRIDGE_WARM") != "0"
    stdout, stderr = _answer(argv, payload, warm)
    for stream, data in ((sys.stderr, stderr), (sys.stdout, stdout)):
        stream.buffer.write(data)
        stream.flush()
    os._exit(0)  # taking the interpreter apart costs more than a warm event


def _answer(argv: list[str], payload: bytes, warm: bool) -> tuple[bytes, bytes]:
    is_lost = argv[:1] == ["--lost"]  # a launcher says so
    if warm and not is_lost:
        from hook_bridge_runner.warm import client

        try:
            if reply := client.ask(argv, payload):
                return reply
        except client.Lost:
            is_lost = True
    if is_lost:
        from hook_bridge_runner.refuse import refuse

        return refuse(argv, payload, _LOST)
    from hook_bridge_runner.respond import respond

    return respond(argv, payload)
