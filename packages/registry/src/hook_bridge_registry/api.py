"""The functions behind the commands that change a registry or install it.

Each takes any `folder` of a project, or `user=True` for the user's own registry, or
`managed=True` for the administrator's.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import hook_bridge_guards
from hook_bridge import EVENTS
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.checks import script_text
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import SCHEMA, Folder, InstallScope, user_folder
from hook_bridge_registry.harnesses.events import EVENT_OF_KEY, has_tool
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.installer import managed_files, pinning, planning
from hook_bridge_registry.installer.adoption import import_into, note_removal
from hook_bridge_registry.installer.pinning import Pinned
from hook_bridge_registry.installer.plan import Plan
from hook_bridge_registry.model import hook_files, receipts
from hook_bridge_registry.model.declaration import BRIDGE, DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_registry.model.remarks import plain
from hook_bridge_registry.translate import to_native
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.project import in_force, spare_launcher
from hook_bridge_runner.system import folders


class Imported(NamedTuple):
    registry: Path
    agents: list[str]
    hooks: list[Declaration]
    """The hooks that were newly declared."""


class Protected(NamedTuple):
    imported: Imported
    guards: list[str]
    """The guards that were newly turned on."""
    plan: Plan


@contextmanager
def _editing(scope: InstallScope) -> Iterator[None]:
    """Lock the registry against other runs, and afterwards save its new version for the runner."""
    as_administrator = managed_files.writing(scope) if scope.managed else nullcontext()
    with as_administrator, folders.cache_for(scope.saved.root), atomic.exclusive(scope.root):
        yield
        with suppress(Refusal):
            if found := in_force.read(scope.saved.root):
                found.saved.note_packs(found.values)


def _sound(scope: InstallScope, *, mend_packs: bool = False) -> RegistryFile:
    """The registry, which must have no fault in its policy either. Its packs are fetched."""
    registry = RegistryFile(scope.registry)
    registry.check_policy(mend_packs=mend_packs)
    if scope.managed:
        managed_files.check(scope, registry)
    return registry


def _refuse_home(scope: InstallScope) -> None:
    if scope.is_project and folders.is_home(str(scope.root)):
        raise RegistryError(
            f"{scope.root} is your home folder, whose hooks every project would get. Run this in "
            "a project, or use --user for hooks of your own."
        )


def init(
    folder: Folder = ".", agents: Sequence[str] = (), *, user: bool = False, managed: bool = False
) -> Imported:
    """Start a registry or add harnesses to one, and import the hooks that the harnesses have."""
    scope = InstallScope.find(folder, user, managed)
    _refuse_home(scope)
    _check_agents(agents)
    with _editing(scope):
        registry = RegistryFile(scope.registry, create=True)
        _require_one_reached(scope, [*registry.agents, *agents])
        registry.add_agents(agents or ([] if registry.agents else _detect(scope)))
        registry.start_recording()
        return _import(scope, registry, only_new=True)


def protect(
    folder: Folder = ".",
    agents: Sequence[str] = (),
    *,
    user: bool = False,
    managed: bool = False,
    observe: bool = False,
) -> Protected:
    """Run `init`, turn on the default guards, and run `install`.

    With `observe`, the guards that this turns on only record what they would stop.
    """
    if managed:
        managed_files.check_runner()  # before anything is written
    imported = init(folder, agents, user=user, managed=managed)
    scope = InstallScope.find(folder, user, managed)
    with _editing(scope):
        registry = RegistryFile(scope.registry)
        guards = registry.add_guards(hook_bridge_guards.DEFAULT)
        for each in guards if observe else ():
            registry.set_mode(each, "observe")
        registry.name_schema(SCHEMA)
        registry.check_policy(mend_packs=True)
        atomic.apply(atomic.effective([registry.change()]))
    return Protected(imported, guards, install(folder, user=user, managed=managed))


def import_hooks(folder: Folder = ".", *, user: bool = False) -> Imported:
    """Declare the hooks that are in the harnesses' files and not yet in the registry."""
    scope = InstallScope.find(folder, user)
    with _editing(scope):
        return _import(scope, RegistryFile(scope.registry), only_new=False)


def _import(scope: InstallScope, registry: RegistryFile, *, only_new: bool) -> Imported:
    receipt = receipts.read_receipt(scope.receipt)
    harnesses = Harness.known(registry.agents, scope)
    if only_new and registry.has_hooks_key:
        harnesses = [each for each in harnesses if each.id not in receipt.harnesses]
    new = import_into(registry, receipt, [each.read() for each in harnesses])
    changes = [registry.change()]
    if any(each.adopted or each.written for each in receipt.harnesses.values()):
        changes.append(atomic.change(scope.receipt, receipts.receipt_text(receipt.harnesses)))
    atomic.apply(atomic.effective(changes))
    return Imported(scope.registry, registry.agents, new)


def _require_one_reached(scope: InstallScope, agents: Sequence[str]) -> None:
    if agents and not any(h not in CONFIGS or scope.reaches(CONFIGS[h]) for h in agents):
        raise RegistryError(
            f"{ADAPTERS[agents[0]].title} runs no project's hooks. "
            f"Guard it with `hook-bridge protect --user --agents {','.join(agents)}`."
        )


def _detect(scope: InstallScope) -> list[str]:
    """The harnesses that the project has files for, or else the harnesses on this machine."""
    marked = [
        h for h, c in CONFIGS.items() if any((scope.root / mark).exists() for mark in c.marks)
    ]
    present = [h for h, c in CONFIGS.items() if user_folder(c).exists() or shutil.which(c.program)]
    if scope.managed:
        marked, present = ([h for h in each if CONFIGS[h].managed] for each in (marked, present))
    found = marked or present
    _require_one_reached(scope, found)
    if not (found := [each for each in found if scope.reaches(CONFIGS[each])]):
        raise RegistryError(f"No harness was found. Name some with --agents: {', '.join(CONFIGS)}.")
    return found


def _check_agents(agents: Sequence[str]) -> None:
    if unknown := [each for each in agents if each not in ADAPTERS]:
        raise RegistryError(f"{unknown[0]!r} is no harness: use {', '.join(ADAPTERS)}.")


def add_hook(
    file: Folder | None = None,
    folder: Folder = ".",
    *,
    command: str | None = None,
    events: Sequence[str] = (),
    matcher: str | None = None,
    protocol: str | None = None,
    timeout: float | None = None,
    on_error: Literal["deny", "defer"] | None = None,
    agents: Sequence[str] = (),
    observe: bool = False,
    user: bool = False,
    managed: bool = False,
) -> list[Declaration]:
    """Declare a file, whose path is from `folder`, or a command.

    A Python file, or one that imports the TypeScript SDK, is a bridge hook on the events of its
    code. All else is a native script by default, and needs `events`.

    Declaring a hook again changes only the fields that are given. An empty `matcher` removes the
    hook's matcher. With `observe`, a bridge hook's answers are only recorded.
    """
    scope = InstallScope.find(folder, user, managed)
    _check_agents(agents)
    if (file is None) == (command is None):
        raise RegistryError("Give a hook's file or a command, and not both.")
    keys, commands = [_key(event) for event in events], [command]
    if file is not None:
        path, is_asked_for = Path(folder, file), protocol is not None
        if scope.managed and path.is_file():
            managed_files.check_hook(path)  # before its code is loaded
        usual = hook_files.protocol_of(path)
        command = hook_files.command_for(scope, path, protocol or usual)
        # A file's command depends on its protocol, so the old hook may have another command.
        others = (BRIDGE, DEFAULT_PROTOCOL) if is_asked_for else ()
        commands = [command, *(hook_files.command_for(scope, path, each) for each in others)]
        if not is_asked_for and usual == BRIDGE:
            protocol = BRIDGE
        if protocol == BRIDGE:
            root = scope.root if scope.root.is_dir() else path.parent
            keys = hook_files.keys_of(path, root, keys)
    if not keys:
        raise RegistryError("Say which event it is for, as in `--event PreToolUse`.")
    whole = int(timeout) if timeout and timeout % 1 == 0 else timeout
    fields = {
        "type": "command",
        "command": command,
        "protocol": protocol,
        "timeout": whole,
        "onError": on_error,
        "agents": list(agents) or None,
    }
    handler: Json = {key: value for key, value in fields.items() if value is not None}

    with _editing(scope):
        registry = RegistryFile(scope.registry)
        for key in keys:
            # One file may hold hooks for several events. Only the tool events get the matcher.
            own_matcher = matcher if len(keys) == 1 or has_tool(key) else None
            same = (h for c in commands for h in registry.hooks if (h.event, h.command) == (key, c))
            own = handler
            if protocol == BRIDGE and hook_files.is_filter(scope.root, key, str(command)):
                own = handler | {"filter": True}
            registry.declare(key, own_matcher, own, replacing=next(same, None))
        declared = [h for h in registry.hooks if h.command == command and h.event in keys]
        if observe:
            if any(each.protocol != BRIDGE for each in declared):
                raise RegistryError(
                    "A native script is run by its harness, and cannot be observed."
                )
            registry.set_mode(hook_rules.names_of(str(command), str(scope.root))[0], "observe")
        if scope.managed:
            managed_files.check(scope, registry)
            managed_files.prepare(registry)
        atomic.apply([registry.change()])
    return declared


def _key(event: str) -> str:
    if event in EVENTS:
        return EVENTS[event].registry_key
    is_native = any(event in (*each.events, *each.other_events) for each in ADAPTERS.values())
    if event not in EVENT_OF_KEY and not is_native:
        keys = ", ".join(EVENT_OF_KEY)
        raise RegistryError(f"No harness has an event {event!r}. The shared ones are {keys}.")
    return event


def remove_hooks(
    target: str, folder: Folder = ".", *, user: bool = False, managed: bool = False
) -> list[Declaration]:
    """Remove all hooks of the event `target`, or else the hooks with that command or file.

    The modes and options that only those hooks had go too.
    """
    scope = InstallScope.find(folder, user, managed)
    key = EVENTS[target].registry_key if target in EVENTS else target
    name = hook_files.relative(scope, Path(folder, target))
    with _editing(scope):
        registry = RegistryFile(scope.registry)
        removed = [each for each in registry.hooks if each.event == key]
        removed = removed or [each for each in registry.hooks if each.command == target]
        removed = removed or [each for each in registry.hooks if name in each.files]
        if not removed:
            raise RegistryError(f"{scope.registry} has no hook for the event or file {target!r}.")
        registry.remove_with_settings(removed)
        atomic.apply([*note_removal(scope, removed), registry.change()])
    return removed


def extend(
    target: str,
    folder: Folder = ".",
    *,
    user: bool = False,
    managed: bool = False,
    dry_run: bool = False,
) -> Pinned:
    """Add the pack `URL@REV`, or move it to that revision. A local path counts from `folder`."""
    scope = InstallScope.find(folder, user, managed)
    with _editing(scope):
        return pinning.extend(scope, target, os.path.realpath(folder), dry_run=dry_run)


def update(
    targets: Sequence[str] = (),
    folder: Folder = ".",
    *,
    user: bool = False,
    managed: bool = False,
    dry_run: bool = False,
    accept_moved_tag: bool = False,
) -> Pinned:
    """Move the pins of all packs, or of each `NAME` or `NAME@REV`, to where their revisions are."""
    scope = InstallScope.find(folder, user, managed)
    with _editing(scope):
        return pinning.update(scope, targets, dry_run=dry_run, accept_moved_tag=accept_moved_tag)


def install(
    folder: Folder = ".", *, user: bool = False, managed: bool = False, dry_run: bool = False
) -> Plan:
    """Give each harness the registry's hooks. With `dry_run`, only work out the changes."""
    scope = InstallScope.find(folder, user, managed)
    _refuse_home(scope)
    if dry_run:
        return planning.plan_install(scope, _sound(scope))
    with _editing(scope):
        plan = planning.plan_install(scope, registry := _sound(scope, mend_packs=True))
        for harness in Harness.known(registry.agents, scope):
            plan.remarks += to_native.warn_of_packs(harness, plan.pack_hooks)
        # A native guard that cannot run lets every call pass, so the user is warned now.
        for hook in plan.hooks:
            problems = script_text.check(scope.root, hook)
            plan.remarks += [each.remark.followed_by(each.fix) for each in problems]
        if scope.managed:
            managed_files.prepare(registry)
        else:
            spare_launcher.write()
        plan.apply()
        scope.saved.note_install()
    if scope.managed:
        plan.remarks += map(plain, managed_files.unreadable(scope, registry))
    return plan


def uninstall(
    folder: Folder = ".", *, user: bool = False, managed: bool = False, dry_run: bool = False
) -> Plan:
    """Take out all that `install` put in. The registry and adopted hooks stay."""
    scope = InstallScope.find(folder, user, managed)
    if dry_run:
        return planning.plan_uninstall(scope)
    with _editing(scope):
        plan = planning.plan_uninstall(scope)
        if not scope.managed:
            # A harness that is running may go on calling its entries, which must then pass.
            spare_launcher.write()
            scope.saved.note_uninstall()
        plan.apply()
    return plan
