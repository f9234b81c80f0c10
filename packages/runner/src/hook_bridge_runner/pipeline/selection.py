"""Picks the hooks that judge one firing: those on the command line, or those of a registry."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hook_bridge_runner._generated.setting_keys import OTHER_KEYS
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.event.keep_going_bound import DEFAULT_LIMIT
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.native_scripts import script_calls
from hook_bridge_runner.packs.fetching import Fetcher
from hook_bridge_runner.pipeline.invocation import Invocation
from hook_bridge_runner.pipeline.refuse import EVENTS_THAT_REMIND
from hook_bridge_runner.policy import review
from hook_bridge_runner.policy.hooks import PolicyHooks
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.project import pauses, registry
from hook_bridge_runner.project.in_force import InForce, find_elsewhere
from hook_bridge_runner.project.saved import Saved
from hook_bridge_runner.system import folders

_MOST_FAULTS = 5
_TOO_SHORT_TO_FETCH = 10


class Chosen(NamedTuple):
    hooks_for: Callable[[Firing], Sequence[DeclaredHook]]
    root: str
    keep_going_limit: int
    notice: str = ""
    """A message for the user, or empty."""
    could_enforce: Callable[[Firing], bool] = lambda _: True


def choose(invocation: Invocation, firing: Firing) -> Chosen | None:
    """The hooks, or None if no registry is in force. Raises Refusal if the registry is unusable."""
    arguments, root, ctx = invocation.arguments, invocation.root, firing.ctx
    session = ctx.session_id and f"{ctx.harness} {ctx.session_id}"
    if arguments.managed:
        return _managed(invocation.managed, is_reminder=ctx.event in EVENTS_THAT_REMIND)
    if arguments.no_launcher and os.path.exists(os.path.join(root, registry.NAME)):
        if Saved(root).is_uninstalled:
            return None
        raise _no_launcher(root)
    if arguments.hooks:
        if arguments.no_launcher:  # a script has no saved copy, so its registry must be there
            found = find_elsewhere(root, session="")
            return found and _named(invocation, found.root)
        return _named(invocation, root)
    if (found := invocation.registry or find_elsewhere(root, session)) is None:
        return None
    found.note_session(session)
    paused = pauses.read(ctx.project_dir)
    policy = Policy(found.values, found.root, list(paused), _fetcher(found, firing))
    notice = _notice(found, policy, paused, session, is_reminder=ctx.event in EVENTS_THAT_REMIND)
    hooks = PolicyHooks(policy)
    hooks_for = partial(_declared, found, hooks)
    return Chosen(hooks_for, found.root, _limit(policy), notice, hooks.could_enforce)


def _managed(policy: Policy, *, is_reminder: bool) -> Chosen:
    notice = "\n".join(_faults(policy)) if is_reminder else ""
    hooks = PolicyHooks(policy)
    return Chosen(hooks.for_firing, policy.root, _limit(policy), notice, hooks.could_enforce)


def _limit(policy: Policy) -> int:
    limit = policy.settings.given.get("keepGoingLimit")
    return DEFAULT_LIMIT if limit is None else int(limit)


def _fetcher(found: InForce, firing: Firing) -> Fetcher | None:
    if not registry.extends(found.values) or firing.event.limit < _TOO_SHORT_TO_FETCH:
        return None
    return Fetcher.for_event(firing.event.limit)


def _notice(
    found: InForce, policy: Policy, paused: dict[str, float], session: str, *, is_reminder: bool
) -> str:
    """What is wrong or paused. A session is told when that is new, and at each reminder."""
    given, outside = policy.settings.given, list(review.outside_our_key(found.values))
    has_policy = given.keys() - OTHER_KEYS or outside
    if not found.notice and not has_policy and not paused:
        return ""
    troubles = policy.troubles
    if found.saved.is_news(session, f"{found.notice} {given} {outside} {paused} {troubles}"):
        found.saved.note_packs(found.values)
    elif not is_reminder:
        return ""
    lines = [found.notice] if found.notice else []
    lines += _faults(policy)
    if paused:
        listed = "; ".join(pauses.describe(*each) for each in paused.items())
        lines.append(f"hook-bridge: {listed}. `hook-bridge resume` ends that now.")
    return "\n".join(lines)


def _faults(policy: Policy) -> list[str]:
    lines = [
        f"hook-bridge: {each.describe(policy.flag)} Until then, tool calls are denied."
        for each in policy.troubles[:_MOST_FAULTS]
    ]
    if faults := review.faults(policy)[:_MOST_FAULTS]:
        lines += [f"hook-bridge: {policy.path}: {each}" for each in faults]
        lines.append("The rest of the policy is in force.")
    return lines


def _no_launcher(root: str) -> Refusal:
    return Refusal(
        f"the launcher {os.path.join(root, folders.LAUNCHER)} is missing or damaged",
        f"Tell the user to run `hook-bridge install{folders.flag_for(root)}`.",
    )


def _named(invocation: Invocation, root: str) -> Chosen:
    """The hooks that the command line names."""
    arguments = invocation.arguments
    limit = DEFAULT_LIMIT if arguments.keep_going_limit is None else arguments.keep_going_limit
    if arguments.script:
        return Chosen(partial(script_calls.declared, arguments, root), root, limit)
    on_error = arguments.on_error or "deny"
    hooks = [DeclaredHook(each, arguments.timeout, on_error, root) for each in arguments.hooks]
    return Chosen(lambda _: hooks, root, limit)


def _declared(in_force: InForce, of_policy: PolicyHooks, firing: Firing) -> list[DeclaredHook]:
    hooks = of_policy.for_firing(firing)
    if in_force.notice:
        return [
            _tolerating_missing_files(in_force, each) if each.folder == in_force.root else each
            for each in hooks
        ]
    return hooks


def _tolerating_missing_files(in_force: InForce, hook: DeclaredHook) -> DeclaredHook:
    """Adjust a hook of a saved version, whose files a rebase or a stash may have taken away.

    Such a hook must not deny every call, since the calls that bring its files back are among them.
    So the saved copy runs, and a failure denies only if the hook's own file is still there.
    """
    if hook.command.endswith(".py"):
        if os.path.exists(os.path.join(hook.folder, hook.command)):
            return hook
        if os.path.exists(copy := in_force.saved.copy_of(hook.command)):
            return hook._replace(command=copy, on_error="defer")
    return hook._replace(on_error="defer")
