"""Checks whether one harness will read its hooks and run them as they were meant."""

from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks import probe, quirks, switches
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.remarks import remark
from hook_bridge_registry.translate import anchoring
from hook_bridge_registry.translate.from_native import to_declaration


def check(harness: Harness, plan: Plan, start: Path, *, may_run_hooks: bool) -> Iterator[Problem]:
    files, result = plan.harnesses[harness.id].files, plan.harnesses[harness.id].matching
    if not (result.written or result.adopted):
        return
    yield from switches.check(harness)
    if not harness.scope.managed:
        yield from _subfolder(harness, plan, start)
        yield from _symlink(harness)
        yield from _unanchored(harness, result.adopted)
        for host in harness.adapter.guest.of if harness.adapter.guest else ():
            yield from _as_guest(harness, Harness(host, harness.scope), plan)
        yield from quirks.of(harness.id).check_trust(files)
    if may_run_hooks:
        yield from probe.check(harness, plan)


def _subfolder(harness: Harness, plan: Plan, start: Path) -> Iterator[Problem]:
    scope, config = harness.scope, harness.config
    if scope.user or (config.from_subfolder and scope.repository):
        return
    copies = config.local_file and scope.repository == scope.root
    stale = any(each.path == scope.root / str(config.local_file) for each in plan.local_changes)
    adopted = plan.harnesses[harness.id].matching.adopted
    here = start != scope.root
    if copies and stale:
        message = f"{harness.title}, started in a subfolder, reads only {config.local_file}"
        level = fault if here else warning
        yield level(
            "subfolder", f"{message}, which is not up to date.", "Run `hook-bridge install`."
        )
    elif here and (adopted or not copies):
        message = f"{harness.title} does not read {config.file} when it is started here."
        yield fault("subfolder", message, f"Start it in {scope.root}.")


def _unanchored(harness: Harness, adopted: list[NativeEntry]) -> Iterator[Problem]:
    """Report the user's entries that break after the agent's `cd`, or in a path with a space."""
    for entry in adopted:
        if line := anchoring.anchored_command(harness, entry):
            text = "{hook} depends on the folder that it is run in, or on its name."
            message = remark(text, entry).about(harness.title)
            instead = " and its `args`" * ("args" in entry.handler)
            yield warning("unanchored", message, f"Replace its command{instead} with: {line}")


def _symlink(harness: Harness) -> Iterator[Problem]:
    path = harness.scope.native_file(harness.config)
    if not harness.config.follows_symlinks and (path.is_symlink() or path.parent.is_symlink()):
        message = f"{harness.title} ignores {harness.scope.name(path)}, because of a symlink."
        yield fault("symlink", message, "Replace the link with a copy.")


def _as_guest(harness: Harness, host: Harness, plan: Plan) -> Iterator[Problem]:
    """Report what goes wrong when this harness also runs another harness's file.

    A script is unwrapped in that file, so the runner cannot keep the script from running twice.
    """
    if host.id not in plan.harnesses or harness.scope.user:
        return
    if quirks.of(harness.id).rejects_hosts_file(harness, harness.scope.native_file(host.config)):
        return
    runs = f"{harness.title} also runs {host.title}'s settings"
    theirs = plan.harnesses[host.id].matching
    wrapped = {each.subject for each in plan.harnesses[harness.id].matching.written}
    for entry in (*theirs.written, *theirs.adopted):
        declaration = None if entry.call else to_declaration(host, entry)
        if declaration and declaration.command in wrapped:
            message = remark("{runs}, so {hook} fires twice.", declaration, runs=runs)
            yield warning("fires-twice", message, "If once matters, make it a bridge hook.")
        if "args" in entry.handler:
            message = remark("{runs}, and {hook} loses its `args`.", entry, runs=runs)
            yield fault("loses-args", message, "Write it as one command line.")
