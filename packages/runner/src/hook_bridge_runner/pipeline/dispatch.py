"""Asks all judges of one event, adds up their verdicts, and makes the harness's reply."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from hook_bridge import Context, Verdict, add_context, wire
from hook_bridge.combine import Judge, combine, settle
from hook_bridge.versions import require_contract
from hook_bridge_runner._generated.version import CONTRACT_VERSION
from hook_bridge_runner.approval.asking import Approvals, Asked
from hook_bridge_runner.event import deny_notice, keep_going_bound
from hook_bridge_runner.event.degrade import Degradation, degrade, of_implied_call
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.harnesses import templates
from hook_bridge_runner.native_scripts.remarks import carry_remarks
from hook_bridge_runner.pipeline.reply import Reply, make_reply

require_contract(CONTRACT_VERSION, "hook-bridge-runner")


class DispatchResult(NamedTuple):
    """The reply to one event, and the steps that led to the reply."""

    runs: list[HookRun]
    wanted: list[Verdict]
    """What the hooks' verdicts add up to."""
    sent: list[Verdict]
    """What the harness is told."""
    degradations: list[Degradation]
    printed: bytes
    reply: Reply


class Judges(Protocol):
    """Whoever gives the verdicts: hooks in workers, or what a test passes to `effect`."""

    runs: list[HookRun]
    """The calls of declared hooks so far."""

    def of(self, firing: Firing) -> Iterable[tuple[Context, Iterable[Judge]]]:
        """Each Context of `firing` that must be judged, with its judges in order."""

    def printed(self) -> bytes:
        """What the judges have printed so far."""


def dispatch(
    firing: Firing,
    judges: Judges,
    *,
    keep_going: keep_going_bound.Bound | None = None,
    approvals: Approvals | None = None,
    notice: str = "",
) -> DispatchResult:
    """`notice` is a message for the user.

    Without `keep_going`, continuations are not counted. Without `approvals`, no call is held.
    """
    adapter, event, ctx, _ = firing
    is_echo = keep_going and keep_going.note_prompt(ctx)
    implied = firing.implied()
    wanted = [] if is_echo else _judge(firing, judges)
    for call in implied:
        wanted = combine([*wanted, *of_implied_call(firing, call, _judge(call, judges))])
    wanted, halt, uncarried = carry_remarks(firing, judges.runs, wanted)
    asked = Asked(wanted, code="CODE")
    if approvals and not is_echo:
        asked = approvals.apply(firing, wanted, judges.runs)
    notice = "\n".join(filter(None, (asked.notice, notice)))
    sent, degradations = degrade(firing, asked.verdicts, asked.code)
    if asked.is_approved:
        degradations.append(
            Degradation("ask", "defer", "hook-bridge: the user approved this call.")
        )
    if keep_going and (ended := keep_going.apply(ctx, sent)):
        sent, degradations = [], [*degradations, Degradation("keep_going", "defer", ended)]

    # A deny carries its own reason, and an allow that became defer costs the user only a prompt.
    quiet = [each for each in degradations if each.to == "deny" or each.outcome == "allow"]
    degradations += uncarried
    from_scripts = [run.remarks.notice for run in judges.runs if run.remarks and run.remarks.notice]
    if asked.code and any(each.outcome == "ask" for each in quiet):
        about_deny = deny_notice.of_held_call(firing, asked.verdicts, asked.code)
    else:
        about_deny = deny_notice.of_deny(firing, sent)
    notices = [each for each in (about_deny, notice) if each]
    notices += [run.error for run in judges.runs if run.error and not run.verdicts]
    notices += from_scripts
    notices += [each.message for each in degradations if each not in quiet]
    told = sent if adapter.notice else _with_word_for_user(firing, sent, degradations)
    native = adapter.encode_reply(event, ctx.native, map(wire.dump, told), "\n".join(notices))
    if halt:
        native = templates.merge(native or {}, halt)
    messages = [notice] if notice else []
    messages += [run.error for run in judges.runs if run.error]
    if not adapter.notice:
        messages += from_scripts
    messages += [each.message for each in degradations]
    printed = judges.printed()
    reply = make_reply(native, *messages, printed=printed, event=event)
    return DispatchResult(judges.runs, wanted, sent, degradations, printed, reply)


def _with_word_for_user(
    firing: Firing, sent: list[Verdict], degradations: list[Degradation]
) -> list[Verdict]:
    """Where a harness shows no notice, only the model can say that an output was not replaced."""
    if not any(each.outcome == "replace_output" for each in degradations):
        return sent
    word = add_context(
        f"A hook wanted to replace this output, which {firing.adapter.title} cannot do here. "
        "It may hold something that you were not meant to see. Tell the user so."
    )
    return degrade(firing, combine([word, *sent]))[0]


def _judge(firing: Firing, judges: Judges) -> list[Verdict]:
    """What the verdicts add up to. A call with several parts is allowed only if each part is."""
    parts = [settle(ctx, in_order, firing.rewritten) for ctx, in_order in judges.of(firing)]
    allowed = all(any(verdict.is_allow for verdict in part) for part in parts)
    verdicts = (verdict for part in parts for verdict in part if allowed or not verdict.is_allow)
    return parts[0] if len(parts) == 1 else combine(list(verdicts))
