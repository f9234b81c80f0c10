"""`hook-bridge work show`, which prints one step or one session in full."""

from collections.abc import Iterator

import click

from hook_bridge_cli.commands.work import common
from hook_bridge_cli.terminal import Failure, json_option, print_json, say
from hook_bridge_work import Call, Ledger, Session, Step

_MEANINGS = {
    "closed": "its result is not known",
    "stale": "its harness or process died",
    "refused": "by the user, or by the harness's own permissions",
    "waiting": "for approval",
}
_APPROVALS = {
    "asked": "asked, with no answer known",
    "held": "held, with no answer known",
    "used": "let through by the approval of the held call",
}


@click.command()
@json_option
@click.argument("identity", metavar="ID")
def show(as_json: bool, identity: str) -> None:
    """Show one step in full, or a session with the files that it changed.

    The start of an id will do. For a session, so will its id in its harness.
    """
    with common.opened() as ledger:
        step, session = ledger and ledger.step(identity), ledger and ledger.session(identity)
        if step and session:
            raise Failure(f"A step's id and a session's start with {identity!r}: give more of it.")
        if ledger and session:
            _show_session(ledger, session, as_json)
        elif not step:
            raise Failure(
                f"No step's or session's id starts with {identity!r}. "
                "`hook-bridge work list` shows the ids."
            )
        elif as_json:
            print_json(step.model_dump())
        else:
            _print_step(step)


def _show_session(ledger: Ledger, session: Session, as_json: bool) -> None:
    statuses, files = ledger.statuses_in(session.id), ledger.changed_files(session.id)
    if as_json:
        more = {"statuses": statuses, "files": [each.model_dump() for each in files]}
        print_json(session.model_dump() | more)
        return
    steps = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
    fields = {"Session": session.id, "Name": session.name, **_of_work(session)}
    _print_fields(fields | {"Steps": steps or "none"})
    common.print_files(files, session.project)


def _of_work(work: Session | Step) -> dict[str, object]:
    meaning = _MEANINGS.get(work.status)
    return {
        "Status": f"{work.status}: {meaning}" if meaning else work.status,
        "Error": work.error,
        "Started": common.moment(work.started),
        "Took": common.took(work),
        "Project": work.project,
        "Harness": work.harness,
        "Role": work.role,
    }


def _of_call(call: Call | Step) -> dict[str, object]:
    changes = [f"{e.action} {e.path}" + f" -> {e.move_to}" * bool(e.move_to) for e in call.changes]
    changed = {each.path for each in call.changes} | {each.move_to for each in call.changes}
    return {
        "Tool": f"{call.name} ({call.kind})",
        "MCP": call.mcp_server and f"{call.mcp_server}/{call.mcp_tool}",
        "URL" if call.kind == "web_fetch" else "Command": call.command,
        "Dialect": call.dialect,
        "Folder": call.cwd,
        "Paths": "\n".join(common.one_line(each) for each in call.paths if each not in changed),
        "Glob": call.glob,
        "Subagent": call.agent_type,
        "Changes": "\n".join(map(common.one_line, changes)),
        "Redacted": "yes: this is not the exact call" if call.is_altered else None,
    }


def _print_step(step: Step) -> None:
    approval = _APPROVALS.get(step.approval or "", step.approval)
    if step.approval == "held":
        approval = f"{approval}. For ten minutes: hook-bridge approve {step.approval_code}"
    fields = {"Step": step.id, **_of_call(step), **_of_work(step), "Class": step.work_class}
    fields |= {"Exit code": step.exit_code, "Approval": approval}
    _print_fields(fields | {"Session": step.session, "Within": step.parent})
    if step.original:
        say("\nBefore a hook rewrote it")
        _print_fields(_of_call(step.original), indent="  ")
    common.print_table("Hooks", list(_answers(step)))
    common.print_table("Degraded", [[each] for each in step.degradations])
    common.print_table("Scripts that the harness ran by itself", [[each] for each in step.scripts])
    common.print_table(
        "Said nothing",
        [
            [event, ", ".join(f"{hook} {common.hook_time(took)}" for hook, took in hooks.items())]
            for event, hooks in step.quiet.items()
        ],
    )


def _answers(step: Step) -> Iterator[list[str]]:
    for each in step.hooks:
        said = f"failed ({each.outcome}): {each.error}" if each.error else each.outcome
        said += f": {each.reason}" * bool(each.reason)
        yield [
            each.event,
            each.hook + f" {common.hook_time(each.seconds)}" * bool(each.seconds),
            said,
        ]
        for rule in each.rules:
            said = f"observed: would {rule.outcome}" if rule.observed else rule.outcome
            yield ["", f"  rule {rule.id}", said + f": {rule.reason}" * bool(rule.reason)]


def _print_fields(fields: dict[str, object], indent: str = "") -> None:
    """A value's further lines are indented, so that none can pass for a field."""
    for name, value in fields.items():
        if value not in (None, ""):
            for number, line in enumerate(str(value).split("\n")):
                say(f"{indent}{'' if number else name:<11}{common.one_line(line)}")
