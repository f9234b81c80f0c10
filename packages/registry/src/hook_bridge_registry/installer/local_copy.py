"""Plans a git-ignored copy of our entries, for a harness that skips its file in a subfolder."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hook_bridge_registry._generated.receipt import HarnessReceipt
from hook_bridge_registry.files import atomic, merge_conflicts
from hook_bridge_registry.harnesses.formats.json_file import JsonFile
from hook_bridge_registry.harnesses.formats.native_file import LocatedEntry
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.launcher import entry_command
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.receipts import read_receipt, receipt_text

_IGNORE = "# hook-bridge\n/{}\n"


class LocalCopyChanges(NamedTuple):
    changes: list[atomic.Change]
    folders: list[Path]
    """The folders to remove if they end up empty."""
    edited: list[LocatedEntry]


def plan(harness: Harness, written: Sequence[NativeEntry]) -> LocalCopyChanges:
    """Plan the changes that give the local file a copy of each `written` entry.

    The local file differs from clone to clone, so its receipt is kept in git's own folder.
    """
    scope, name = harness.scope, harness.config.local_file
    if not name or not scope.is_project or scope.repository != scope.root:
        return LocalCopyChanges([], [], [])
    paths = scope.git("rev-parse", "--git-path", "hook-bridge.json", "--git-path", "info/exclude")
    if paths is None:
        return LocalCopyChanges([], [], [])
    note, exclude = (scope.root / path for path in paths.split("\n"))
    old = read_receipt(note).harnesses.get(harness.id, HarnessReceipt())
    undo_notes = old.made
    file = JsonFile(scope.root / name, harness.adapter, harness.config, undo_notes)
    if file.disputed is not None:
        raise merge_conflicts.error(file.path)
    missing = {copy.key: copy for entry in written if (copy := _copy(harness, entry))}
    any_wanted, digests = bool(missing), sorted(each.digest for each in missing.values())
    edited, there = [], {each.entry.key for each in file.entries}
    for located in file.entries:
        entry = located.entry
        if _start(harness) not in entry.command:
            continue
        if missing.pop(entry.key, None) is not None:
            continue
        # A receipt of format 1 has no digests.
        if entry.digest in old.wrapped or not old.wrapped:
            # A new text takes the old one's place, so that `uninstall` gives back every byte.
            place = entry.event, entry.matcher
            new = next((e for e in missing.values() if (e.event, e.matcher) == place), None)
            if new and new.key not in there and file.replace(located, new):
                del missing[new.key]
            else:
                file.remove(located, keep_group=bool(entry.group))
        else:
            edited.append(located)
            missing = {key: each for key, each in missing.items() if each.command != entry.command}
    file.add(list(missing.values()))
    noted = receipt_text(
        {harness.id: HarnessReceipt(made=undo_notes, wrapped=digests or old.wrapped)}
    )
    change = file.change()

    ignored = atomic.read_text(exclude) or ""
    line = _IGNORE.format(name)
    after = ignored if any_wanted else ignored.replace(line, "")
    if any_wanted and scope.git("check-ignore", "--no-index", name) is None and line not in ignored:
        after = line + ignored
    ignoring = [atomic.Change(exclude, atomic.read_text(exclude), after)] * (after != ignored)
    if any_wanted or edited:
        # Until the file is written, its receipt must know both the old entries and the new.
        both = sorted({*digests, *old.wrapped}) if old.wrapped else []
        meanwhile = receipt_text({harness.id: HarnessReceipt(made=undo_notes, wrapped=both)})
        last = atomic.change(note, noted)
        if change.before == change.after:
            return LocalCopyChanges([*ignoring, last], [], edited)
        steps = [last._replace(after=meanwhile), *ignoring, change, last._replace(before=meanwhile)]
        return LocalCopyChanges(steps, [], edited)
    folders = [file.path.parent] * ("folder.0" in undo_notes)
    return LocalCopyChanges([change, *ignoring, atomic.change(note, None)], folders, [])


def _start(harness: Harness) -> str:
    return f"agnos=${{{harness.adapter.project_variable}:-.}}; until "


def _copy(harness: Harness, entry: NativeEntry) -> NativeEntry | None:
    """A copy of the entry that runs only after a start in a subfolder, or in a linked worktree."""
    if entry.handler["type"] != "command" or entry.handler.keys() & {"args", "shell"}:
        return None
    variable = harness.adapter.project_variable
    main = '$(git -C "$agnos" rev-parse --path-format=absolute --git-common-dir 2>/dev/null)/..'
    command = (
        f'{_start(harness)}[ -e "$agnos/.git" ] || [ ! -d "$agnos" ]; do agnos=$agnos/..; done; '
        f'[ -e "$agnos/agnos.json" ] || agnos={main}; [ "$agnos" -ef "${variable}" ] && exit 0; '
    )
    if entry.call:
        start = f'{command}cd -P "$agnos"; '
        command = entry_command.call_command(
            harness.scope, harness.config, entry.call, go_to_root=start
        )
    else:
        command += '[ -e "$agnos/agnos.json" ] || exit 0; '
        command += f'cd -P "$agnos" && export {variable}="$PWD"; {entry.command}'
    return NativeEntry(entry.event, entry.matcher, entry.handler | {"command": command})
