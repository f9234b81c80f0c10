"""Holds a call on which hooks ask, hears the person's reply, and lets that call through once."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hook_bridge import BoundaryError, Context, Tool, Verdict, add_context, wire
from hook_bridge.combine import combine
from hook_bridge_runner.approval import held_calls, self_approval
from hook_bridge_runner.approval.held_calls import HeldCall
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.event.keep_going_bound import last_continuations
from hook_bridge_runner.execution.hook_runs import HookRun, rules_behind
from hook_bridge_runner.system import folders

_REPLY = r"(?i)approve ([a-z0-9]{7})"


class Asked(NamedTuple):
    verdicts: list[Verdict]
    code: str | None = None
    """If the call is held: the code by which the user can approve it."""
    is_approved: bool = False
    """Whether an ask was dropped, because the user has approved this call."""
    notice: str = ""


class Approvals(NamedTuple):
    entry: str
    """A key that tells apart the calls of the runner that one event can cause."""

    def apply(self, firing: Firing, verdicts: list[Verdict], runs: Sequence[HookRun]) -> Asked:
        """`verdicts` are the combined verdicts of `runs`."""
        ctx = firing.ctx
        if ctx.event == "prompt.submit":
            return _hear(firing, ctx.prompt, verdicts)
        if ctx.event != "tool.before":
            return Asked(verdicts)
        if objection := self_approval.objection(firing):
            return Asked(combine([objection, *verdicts]))
        if "ask" not in firing.event.replies and any(each.is_ask for each in verdicts):
            with suppress(OSError):  # with nowhere to hold the call, the ask is a plain deny
                return self._hold_or_pass(firing, verdicts, rules_behind(runs, "ask"))
        return Asked(verdicts)

    def _hold_or_pass(self, firing: Firing, verdicts: list[Verdict], rules: Sequence[str]) -> Asked:
        ctx, call = firing.ctx, _digest_of_call(firing)
        entry = folders.digest((self.entry, firing.event.name))
        call_id = folders.digest(given) if (given := getattr(ctx, "call_id", None)) else ""
        with held_calls.editing() as calls:
            held = next((each for each in calls if each.call == call), None)
            if held and held.may_pass(entry, call_id):
                held.passed[entry] = call_id
                return Asked([each for each in verdicts if not each.is_ask], is_approved=True)
            if held is None or held.is_approved:
                calls[:] = [each for each in calls if each is not held]
                summary = f"{_what(vars(ctx)['tool'])} in {firing.adapter.title}, held by "
                held = HeldCall(call, _session(ctx), ctx.project_dir, summary + ", ".join(rules))
                calls.append(held)
            held.renew()
            return Asked(verdicts, held.code)


def _hear(firing: Firing, prompt: str, verdicts: list[Verdict]) -> Asked:
    """Take a prompt that is just `approve CODE` for the person's answer."""
    ctx, words = firing.ctx, prompt.strip().strip('"')  # `opencode run` adds quotes
    if ctx.agent_id:
        return Asked(verdicts)
    if len(words) > 20 or not (reply := re.fullmatch(_REPLY, words)):
        return Asked(verdicts, notice=_on_a_near_miss(ctx, words))
    if reply[1].isalpha() or reply[1].isdigit():  # as in `approve changes`, which is no code
        return Asked(verdicts)
    with suppress(OSError):
        if any(words in each for each in last_continuations(ctx)):
            return Asked(verdicts)
    held = None
    with suppress(OSError):
        held = held_calls.approve(reply[1], _session(ctx))
    if held:
        said = "The user has approved the held call. Make exactly that call again, once."
        notice = f"hook-bridge: approved for one run: {held.summary}."
    else:
        said = (
            "That code has run out, or is not of this session. Make the call again for a new one."
        )
        notice = "hook-bridge: no call of this session waits under that code. It lasts ten minutes."
    told = [add_context(f"hook-bridge: {said}")] if "add_context" in firing.event.replies else []
    return Asked(combine([*verdicts, *told]), notice=notice)


def _on_a_near_miss(ctx: Context, prompt: str) -> str:
    """A prompt that names a code among other words or marks approves nothing. Say so."""
    for each in held_calls.waiting():
        if not each.is_approved and each.code in prompt.lower() and each.session == _session(ctx):
            advice = f"To let it run once, reply with only these two words: approve {each.code}"
            return f"hook-bridge: the call is still held. {advice}"
    return ""


def _session(ctx: Context) -> str:
    return folders.digest((ctx.harness, ctx.session_id))


def _digest_of_call(firing: Firing) -> str:
    """Equal for the same call in the same session and folder, whatever its name or description."""
    tools = [wire.dump(vars(each)["tool"]) for each in firing.contexts]
    for tool in tools:
        if tool["kind"] != "other":
            del tool["name"]
        elif isinstance(tool["arguments"].get("description"), str):
            del tool["arguments"]["description"]
    return folders.digest((_session(firing.ctx), json.dumps(tools, sort_keys=True)))


def _what(tool: Tool) -> str:
    """Name a call by its programs, or by its tool and files. Other words could hold a secret."""
    if tool.kind != "shell":
        return " ".join([tool.name, *map(os.path.basename, tool.paths[:3])])[:200]
    programs: list[str] = []
    with suppress(BoundaryError):
        programs = list(dict.fromkeys(each.program for each in tool.commands if each.program))
    return f"a command that runs {', '.join(programs[:5])}"[:200] if programs else "a command"
