"""`hook-bridge try`: runs hooks on a made-up event, and shows what each harness would do."""

import json
import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import click

import hook_bridge as sdk
import hook_bridge_registry as registry
from hook_bridge import wire
from hook_bridge_cli.durations import start
from hook_bridge_cli.outcomes import print_outcomes
from hook_bridge_cli.own_harnesses import own_harnesses
from hook_bridge_cli.terminal import print_json, say
from hook_bridge_registry.model.hook_files import handled_keys, is_filter, uses_typescript_sdk
from hook_bridge_runner.errors import HookFailure, Refusal
from hook_bridge_runner.execution.declared_hook import DeclaredHook
from hook_bridge_runner.execution.hook_runs import rules_behind
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, Inexpressible
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.pipeline.dispatch import DispatchResult
from hook_bridge_runner.pipeline.samples import context_of, sample_context, try_hooks, try_policies
from hook_bridge_runner.policy.hooks import PolicyHooks
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.policy.review import listing
from hook_bridge_runner.project import in_force, pauses
from hook_bridge_runner.system import folders
from hook_bridge_runner.system.folders import find_project


def _since(ctx: click.Context, option: click.Parameter, value: str | None) -> float | None:
    return None if value is None else start(ctx, option, value) or 0


@click.command("try")
@click.argument("hooks", nargs=-1, metavar="[HOOK]...")
@click.option("--shell", "command", metavar="CMD", help="A shell command. It is never run.")
@click.option("--read", metavar="FILE", help="A read of this file.")
@click.option("--write", "--file", metavar="FILE", help="A write to this file. It is not written.")
@click.option("--content", default="", metavar="TEXT", help="The text, for --write.")
@click.option("--prompt", metavar="TEXT", help="A person's prompt.")
@click.option("--payload", type=click.File("rb"), help="A Context or a native payload; - is stdin.")
@click.option("--event", type=click.Choice(list(sdk.EVENTS)), metavar="EVENT", help="Such as stop.")
@click.option(
    "--history", callback=_since, metavar="AGE", help="The calls since 7d ago, or since a date."
)
@click.option("--step", metavar="ID", help="One call from the ledger. It prints a unit test too.")
@click.option("--test", "only_test", is_flag=True, help="With --step: print only the unit test.")
@click.option("--harness", "only", type=click.Choice(list(ADAPTERS)), multiple=True)
@click.option("--all", "every", is_flag=True, help="Try every harness, not only your own.")
@click.option("--timeout", type=click.FloatRange(0, min_open=True), help="Seconds for each hook.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each native reply.")
def try_hook(
    hooks: tuple[str, ...],
    command: str | None,
    read: str | None,
    write: str | None,
    content: str,
    prompt: str | None,
    payload: IO[bytes] | None,
    event: str | None,
    history: float | None,
    step: str | None,
    only_test: bool,
    only: tuple[str, ...],
    every: bool,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Run HOOK through each harness's adapter, and show what that harness would do.

    With no HOOK, the whole policy judges: the project's, your own and the administrator's.
    Exits 0 for any verdict. Exits 1 if a hook fails, or if no hook handles the event.
    """
    sources = command, read, write, prompt, payload, history, step
    given = [each for each in sources if each is not None]
    if len(given) > 1 or not (given or event):
        raise click.UsageError(
            "Give one of --shell, --read, --write, --prompt, --payload, --event, --history, --step."
        )
    if only_test and step is None:
        raise click.UsageError("--test goes with --step.")
    declared = [_as_declared(hook, timeout) for hook in hooks]
    policies = [] if hooks else registry.policies()
    for caveat in _caveats(policies):
        say(caveat, colour="yellow", err=True)
    if history is not None or step is not None:
        from hook_bridge_cli.commands import replay  # slow to import

        judging = replay.Judging(declared, policies)
        if history is not None:
            replay.replay_history(judging, history, only, as_json)
        replay.replay_step(judging, str(step), as_json=as_json, only_test=only_test)

    if payload:
        ctx = context_of(wire.parse(payload.read(wire.MAX_BYTES + 1), "the payload"), only)
    else:
        tool: sdk.Tool | None = None
        if command is not None:
            tool = sdk.shell(command)
        elif read is not None:
            tool = sdk.file_read(read)
        elif write is not None:
            tool = sdk.file_write(write, content)
        event = event or ("tool.before" if tool else "prompt.submit")
        ctx = sample_context(event, os.getcwd(), tool=tool, prompt=prompt)
    outcomes: dict[str, DispatchResult | Inexpressible] = {}
    every = every or (as_json and bool(hooks))  # only a person needs it short
    for harness in only or (ADAPTERS if every else own_harnesses()):
        adapter = ADAPTERS[harness]
        # A harness that no registry lists is shown as it would be if they did.
        own = [each for each in policies if _is_run_by(adapter, each)] or policies
        try:
            outcomes[harness] = (
                try_hooks(adapter, declared, ctx) if hooks else try_policies(adapter, own, ctx)
            )
        except Inexpressible as absent:
            outcomes[harness] = absent
    ran = [each for each in outcomes.values() if isinstance(each, DispatchResult)]
    if as_json:
        print_json([{"harness": name, **_as_json(each)} for name, each in outcomes.items()])
    else:
        print_outcomes(outcomes)
    runs = [run for outcome in ran for run in outcome.runs]
    if any(run.error for run in runs):
        raise SystemExit(1)
    if any(row.source == "native script" for each in policies for row in listing(each)):
        say("Native scripts were not run: only their harnesses run them.", err=True)
    # A Node file also defers on an event that it has no hook for, so only the file can tell.
    if hooks and all(verdict.is_defer for run in runs for verdict in run.verdicts):
        asked = {run.hook for run in runs}
        files = zip(hooks, declared, strict=True)
        if asked <= {each.command for hook, each in files if _ignores(hook, each, ctx.event)}:
            say(f"No hook here handles {ctx.event}.", colour="yellow", err=as_json)
            raise SystemExit(1)


def _caveats(policies: list[Policy]) -> Iterator[str]:
    """What the answer of these policies does not show."""
    for each in policies:
        is_installed = each.is_managed or os.path.exists(os.path.join(each.root, folders.LAUNCHER))
        if each.values.get("agents") and not is_installed:
            yield f"{each.path} is not installed. It judges after `hook-bridge install{each.flag}`."
    if any(each.paused for each in policies):
        for pause in pauses.read(find_project(os.path.realpath("."))).items():
            yield f"{pauses.describe(*pause)}, so it is left out. `hook-bridge resume` ends that."


def _is_run_by(adapter: Adapter, policy: Policy) -> bool:
    """Whether a harness runs the entries of a registry: its own, or another's as a guest."""
    harnesses = {adapter.id, *(adapter.guest.of if adapter.guest else ())}
    return not harnesses.isdisjoint(policy.values.get("agents", ()))


def _ignores(hook: str, declared: DeclaredHook, event: str) -> bool:
    """Whether `hook` is a file of the TypeScript SDK that has no hook for `event`."""
    if not os.path.isfile(hook) or not uses_typescript_sdk(Path(hook)):
        return False
    try:
        keys = handled_keys(Path(hook), Path(declared.folder))
    except HookFailure:
        return False
    return keys is not None and sdk.EVENTS[event].registry_key not in keys


def _as_declared(hook: str, timeout: float | None) -> DeclaredHook:
    """Declare a hook's file as `hooks add` would, so that the file runs in its registry's root."""
    if not os.path.isfile(hook):
        return DeclaredHook(hook, timeout)
    path = os.path.abspath(hook)
    root = find_project(os.path.dirname(path))
    root = root if os.path.isfile(os.path.join(root, "agnos.json")) else ""
    if uses_typescript_sdk(Path(hook)):
        declared = DeclaredHook(f"node {shlex.quote(path)}", timeout, folder=root)
    elif root and hook.endswith(".py"):
        declared = DeclaredHook(folders.relative(path, root), timeout, folder=root)
    else:
        declared = DeclaredHook(hook, timeout)
    with suppress(Refusal):  # a hook can be tried while the registry is broken
        if found := root and in_force.read(os.path.realpath(root)):
            hooks = PolicyHooks(Policy(found.values, root))
            options = hooks.declared(folders.relative(path, root)).options
            declared = declared._replace(options=options)
    after = sdk.EVENTS["tool.after"].registry_key
    return declared._replace(is_filter=is_filter(Path(root), after, path))


def _as_json(outcome: DispatchResult | Inexpressible) -> Json:
    if isinstance(outcome, Inexpressible):
        return {"absent": str(outcome)}
    strongest = (outcome.sent or [sdk.defer()])[0]
    rules = rules_behind(outcome.runs, "deny", "ask", "replace_output")
    return {
        "outcome": strongest.outcome,
        "rule": rules[0] if rules else None,
        "rules": rules,
        "observed": [
            {"rule": run.name} | sdk.encode_verdict(each)
            for run in outcome.runs
            for each in run.observed
        ],
        "verdicts": [sdk.encode_verdict(each) for each in outcome.wanted or [sdk.defer()]],
        "sent": [sdk.encode_verdict(each) for each in outcome.sent or [sdk.defer()]],
        "degraded": [each.message for each in outcome.degradations],
        "errors": [run.error for run in outcome.runs if run.error],
        "reply": json.loads(outcome.reply.stdout or "null"),
    }
