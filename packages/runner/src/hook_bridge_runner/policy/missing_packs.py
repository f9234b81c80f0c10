"""Stands in for packs that cannot be used: calls are denied, but for those that mend them."""

import shlex
from collections.abc import Sequence
from functools import partial

from hook_bridge import Verdict, deny, replace_output, wire
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.declared_hook import DeclaredHook, HookOutput
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.project.extending import Trouble

_MENDING = {f"hook-bridge {each}{u}" for each in ("install", "doctor") for u in ("", " --user")}


def stand_in(
    troubles: Sequence[Trouble], firing: Firing, *, flag: str, has_filter: bool
) -> DeclaredHook | None:
    """The hook that objects in the packs' place. A prompt passes, so a person can always talk."""
    tool, first = getattr(firing.ctx, "tool", None), troubles[0]
    is_managed = flag == " --managed"
    if tool is None or (
        not is_managed and tool.kind == "shell" and tool.command.strip() in _MENDING
    ):
        return None
    problem = f"hook-bridge: {first.describe(flag)}"
    verdict: Verdict
    if firing.ctx.event != "tool.after" and is_managed:
        verdict = deny(f"{problem} Tell the user that only their administrator can do that.")
    elif firing.ctx.event != "tool.after":
        verdict = deny(
            f"{problem} Until then, tool calls are denied. Tell the user, who can also work "
            f"without the pack: `hook-bridge pause {shlex.quote(first.id)} --for 10m`."
        )
    elif has_filter:
        verdict = replace_output(f"{problem} The call ran, but its output is withheld.")
    else:
        return None
    return DeclaredHook(first.id, task=partial(_answer, wire.dump(verdict)), is_filter=has_filter)


def _answer(verdict: Json, _packed_context: bytes) -> HookOutput:
    return HookOutput([verdict])
