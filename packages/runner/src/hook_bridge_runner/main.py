"""`hook-bridge-runner`: a native payload in, the native reply out. Keep its imports light."""

import os
import sys

# One byte more than the SDK reads, so that it can tell a payload that is too large.
READ_LIMIT = 64 * 1024 * 1024 + 1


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
    is_lost = argv[:1] == ["--lost"]  # a launcher says so
    if warm and not is_lost:
        from hook_bridge_runner.warm import client

        try:
            if streams := client.ask(argv, payload):
                _write(*streams)
                os._exit(0)  # taking the interpreter apart costs more than a warm event
        except client.Lost:
            is_lost = True

    from hook_bridge_runner.respond import refuse_lost, respond, tell_in_background

    reply = refuse_lost(argv, payload) if is_lost else respond(argv, payload)
    _write(reply.stdout, reply.stderr)
    tell_in_background(reply)
    os._exit(0)


def _write(stdout: bytes, stderr: bytes) -> None:
    for stream, data in ((sys.stderr, stderr), (sys.stdout, stdout)):
        stream.buffer.write(data)
        stream.flush()
