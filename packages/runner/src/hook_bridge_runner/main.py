"""`hook-bridge-runner`: a native payload in, the native reply out. Keep its imports light."""

import os
import sys

# One byte more than the SDK reads, so that it can tell a payload that is too large.
READ_LIMIT = 64 * 1024 * 1024 + 1


def main() -> None:
    argv = sys.argv[1:]
    if {"-h", "--help", "--version"} & set(argv[:1]) or os.isatty(0):
        from hook_bridge_runner.arguments import answer_person

        answer_person(argv)

    from hook_bridge_runner.respond import respond

    payload = sys.stdin.buffer.read(READ_LIMIT) if sys.stdin else b""
    reply = respond(argv, payload)
    sys.stderr.buffer.write(reply.stderr)
    sys.stdout.buffer.write(reply.stdout)
