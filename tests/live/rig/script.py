"""Which call the scripted model makes next, whatever protocol it speaks."""

from collections import deque

from live.rig.common import Json
from support import eventually


class Script:
    """Hands out a scenario's calls, one a turn, to the main agent and to each subagent."""

    def __init__(self, calls: list[Json]) -> None:
        self._main = deque(calls)
        self._subagents: dict[str, deque[Json]] = {}

    def next(self, opening: str) -> Json | None:
        """The call for the agent whose conversation opens so, or None if it is done."""
        tasks = (calls for prompt, calls in self._subagents.items() if prompt in opening)
        calls = next(tasks, self._main)
        while calls and calls[0]["kind"] in ("wait", "later"):
            if (step := calls.popleft())["kind"] == "wait":
                eventually(step["until"], seconds=120)
            else:
                calls.extendleft(reversed(step["calls"]()))
        if not calls or (call := calls.popleft())["kind"] == "done":
            return None
        if call["kind"] == "agent":
            self._subagents[call["prompt"]] = deque(call.get("calls", ()))
        return call


def opening(messages: list[Json]) -> str:
    """What the user said before the model first spoke."""
    said = []
    for message in messages:
        if message.get("role") not in ("system", "developer", "user"):
            break
        said += [message] * (message["role"] == "user")
    return str(said)
