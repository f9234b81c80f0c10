"""Runs all of `doctor`'s checks, which say why a hook will not fire and how to mend the cause."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hook_bridge_registry.checks import (
    handlers,
    of_entries,
    of_harnesses,
    of_hooks,
    of_managed,
    of_matchers,
    of_packs,
)
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer import launcher_files, planning
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.model.findings import Finding, Problem, fault, warning
from hook_bridge_registry.model.grouping import group_problems
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.project import pauses
from hook_bridge_runner.system import folders
from hook_bridge_runner.warm import control

_INSTALL = "Run `hook-bridge install`."
_COMMAND = re.compile(
    r"`hook-bridge (protect|install|init|import|update|hooks (add|remove))\b"
    r"(?![^`]* --(managed|user))"
)


def doctor(
    folder: str | os.PathLike[str] = ".", *, user: bool = False, managed: bool = False
) -> list[Finding]:
    """Check a registry and its harnesses, as if each harness were started in `folder`.

    The bridge hooks really run, on harmless samples.
    """
    scope = InstallScope.find(folder, user, managed)
    with folders.cache_for(scope.saved.root):
        findings = _examine(scope, folder)
    return [each._replace(fix=_COMMAND.sub(rf"\g<0>{scope.flag}", each.fix)) for each in findings]


def _examine(scope: InstallScope, folder: str | os.PathLike[str]) -> list[Finding]:
    if not os.path.lexists(scope.registry):
        fix = "Start one with `hook-bridge protect`, or without guards with `hook-bridge init`."
        return group_problems([fault("registry", f"There is no {scope.registry}.", fix)])
    try:
        registry = RegistryFile(scope.registry)
    except RegistryError as error:
        fix = "Mend the registry, then run `hook-bridge install`."
        return group_problems([fault("registry", str(error), fix)])
    harnesses, hooks = Harness.known(registry.agents, scope), registry.hooks
    problems = list(of_managed.check(scope, registry)) if scope.managed else []
    if any(each.level == "fault" for each in problems):  # root must not run what a user can write
        return group_problems(problems)
    problems += of_hooks.check(scope, hooks, registry.agents)
    problems += of_packs.check(registry, harnesses)
    hooks_load = not any(each.code in ("hook-broken", "pack") for each in problems)
    for cause in registry.policy_faults():
        problems.append(fault("policy", cause, "Mend it. The rest of the policy is in force."))
    if not harnesses:
        fix = "Add one with `hook-bridge init --agents ID`."
        problems.append(
            fault("no-harness", "`agents` names no harness that runs these hooks.", fix)
        )
    try:
        plan = planning.plan_install(scope, registry)
        if not registry.pack_faults():  # without a pack, its entries would seem left over
            problems += _compare(plan)
        problems += plan.faults
        problems += _never_run(plan, harnesses)
        problems += _ignored(scope, hooks, harnesses)
        for harness in harnesses:
            start = Path(os.path.realpath(folder))
            problems += of_harnesses.check(harness, plan, start, may_run_hooks=hooks_load)
    except RegistryError as error:
        problems.append(fault("unreadable", str(error), "Mend that file."))
    if scope.managed:  # neither a pause nor the warm server reaches it
        return group_problems(problems)
    for each in pauses.read(str(InstallScope.find(folder).root)).items():
        fix = "`hook-bridge resume` ends that now."
        problems.append(warning("paused", f"{pauses.describe(*each)}.", fix))
    if why := control.why_off():
        message = f"Events run cold, which costs only speed: {why}"
        problems.append(warning("cold", message, "`hook-bridge server stop` has it tried again."))
    return group_problems(problems)


def matcher_findings(
    hooks: Sequence[Declaration],
    folder: str | os.PathLike[str] = ".",
    *,
    user: bool = False,
    managed: bool = False,
) -> list[Finding]:
    """What `doctor` would say of the matchers of these declared hooks. Nothing is run."""
    agents = RegistryFile(InstallScope.find(folder, user, managed).registry).agents
    return group_problems(each for hook in hooks for each in of_matchers.check(hook, agents))


def _compare(plan: Plan) -> Iterator[Problem]:
    """Report where the launcher and the harnesses' files differ from what the registry asks for."""
    scope = plan.scope
    for change in plan.changes:
        if change.path in launcher_files.launchers(scope):
            state = "is missing" if change.before is None else "is damaged or out of date"
            yield fault("stale", f"{scope.name(change.path)} {state}.", _INSTALL)
    for result in plan.harnesses.values():
        title = result.files.harness.title
        if scope.managed and not result.changed:
            for path in {each.path for each in result.files.all} & {e.path for e in plan.changes}:
                yield fault("stale", f"{path} is out of date.", _INSTALL)
        for change_needed in result.changed:
            yield fault("not-installed", change_needed.about(title), _INSTALL)
        for located in () if scope.managed else result.matching.foreign:
            message = remark(
                "{title} alone has {hook}: it is not in agnos.json.", located.entry, title=title
            )
            yield warning("undeclared", message, "Run `hook-bridge import` to share it.")
    for conflict in plan.conflict_remarks:
        yield fault("edited", conflict, _INSTALL)


def _never_run(plan: Plan, harnesses: list[Harness]) -> Iterator[Problem]:
    """Report the hooks that can never run, and then the warnings of `install` that add to those."""
    faults = of_entries.of_registry(plan)
    yield from faults.values()
    for harness in harnesses:
        yield from of_entries.of_files(plan.harnesses[harness.id].files)
    for each in plan.remarks:
        is_a_fault = each.code == "hook-dropped" and each.hook in faults
        if each.code == "user-only":
            yield warning("user-only", each, "Then take it out of this project's `agents`.")
        elif not is_a_fault and each.code != "entry-skipped":
            yield warning("dropped", each, "Change the hook, or limit it with an `agents` list.")


def _ignored(
    scope: InstallScope, hooks: list[Declaration], harnesses: list[Harness]
) -> Iterator[Problem]:
    if not scope.is_project:
        return
    names = ["agnos.json", *map(scope.name, (*launcher_files.launchers(scope), scope.receipt))]
    names += [scope.name(scope.native_file(each.config)) for each in harnesses]
    own = (handlers.from_root(hook, name) for hook in hooks for name in hook.files)
    names += [name for name in own if not name.startswith(("/", ".."))]
    present = [name for name in dict.fromkeys(names) if os.path.isfile(scope.root / name)]
    # `git check-ignore` refuses all paths if one of them is behind a symlink.
    plain = [
        name
        for name in present
        if (scope.root / name).parent.resolve() == (scope.root / name).parent
    ]
    for name in (
        scope.git("-c", "core.quotePath=off", "check-ignore", "--", *plain) or ""
    ).splitlines():
        message = f"git ignores {name}, so a teammate's clone and a new worktree will lack it."
        yield fault("ignored", message, f"Stop ignoring it, or run `git add --force {name}`.")
