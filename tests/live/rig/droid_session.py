"""Sends Droid one prompt over JSON-RPC, as its terminal interface and its SDK do.

With the prompt as an argument, `droid exec` fires no prompt event. The arguments here are the
first request's method, its parameters as JSON, the prompt, and any further methods to call.
"""

import json
import subprocess
import sys
from itertools import count

_COMMAND = ["droid", "exec", "--input-format", "stream-jsonrpc", "-o", "stream-jsonrpc"]
_HEAD = {"jsonrpc": "2.0", "factoryApiVersion": "1.0.0"}
_IDS = count(1)


def send(droid, **message):
    print(json.dumps(_HEAD | message), file=droid.stdin, flush=True)


def wait_for(droid, is_awaited):
    """Nobody is there to approve a call, so each request for that is declined."""
    for line in droid.stdout:
        print(line, end="")
        message = json.loads(line)
        if message.get("error"):
            sys.exit(line)
        if message["type"] == "request":
            send(droid, type="response", id=message["id"], result={"selectedOption": "cancel"})
        elif is_awaited(message):
            return


def call(droid, method, params):
    number = str(next(_IDS))
    send(droid, type="request", id=number, method=f"droid.{method}", params=params)
    wait_for(droid, lambda message: message.get("id") == number)


def ends_turn(message):
    return message.get("params", {}).get("notification", {}).get("type") == "agent_turn_completed"


if __name__ == "__main__":
    first, parameters, prompt, *others = sys.argv[1:]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(_COMMAND, encoding="utf-8", **pipes) as droid:
        call(droid, first, json.loads(parameters))
        call(droid, "add_user_message", {"text": prompt})
        wait_for(droid, ends_turn)
        for each in others:
            call(droid, each, {})
        print(droid.communicate()[0])
    sys.exit(droid.returncode)
