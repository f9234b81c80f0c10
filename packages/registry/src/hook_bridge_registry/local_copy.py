"""The git-ignored copy of our entries, for a harness that skips its shared file in a subfolder."""

from collections.abc import Sequence
from pathlib import Path

from hook_bridge_registry import files, launcher
from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.entries import Entry
from hook_bridge_registry.harness import Harness
from hook_bridge_registry.native_json import JsonFile
from hook_bridge_registry.receipts import read_receipt, receipt_text

_IGNORE = "# hook-bridge\n/{}\n"


def plan(harness: Harness, written: Sequence[Entry]) -> tuple[list[files.Change], list[Path]]:
    """The changes, and the folders to remove if they end up empty.

    Our entries here are known by their form. What else must be undone is noted in git's folder,
    since it differs from clone to clone.
    """
    scope, name = harness.scope, harness.config.local_file
    if not name or scope.user or scope.repository != scope.root:
        return [], []
    paths = scope.git("rev-parse", "--git-path", "hook-bridge.json", "--git-path", "info/exclude")
    if paths is None:
        return [], []
    note, exclude = (scope.root / path for path in paths.split("\n"))
    made = read_receipt(note).harnesses.get(harness.id, HarnessReceipt()).made
    file = JsonFile(scope.root / name, harness.adapter, harness.config, made)
    head = _head(harness)
    missing = {copy.key: copy for entry in written if (copy := _copy(harness, entry))}
    any_wanted = bool(missing)
    for found in file.found:
        if found.entry.command.startswith(head) and missing.pop(found.entry.key, None) is None:
            file.remove(found)
    file.add(list(missing.values()))
    noted = receipt_text(Receipt(harnesses={harness.id: HarnessReceipt(made=made)}))
    change = file.change()

    ignored = files.read_text(exclude) or ""
    line = _IGNORE.format(name)
    after = ignored if any_wanted else ignored.replace(line, "")
    if any_wanted and scope.git("check-ignore", "--no-index", name) is None and line not in ignored:
        after = line + ignored
    ignoring = [files.Change(exclude, files.read_text(exclude), after)] * (after != ignored)
    if any_wanted:
        return [files.change(note, noted), *ignoring, change], []
    return [change, *ignoring, files.change(note, None)], [file.path.parent] * ("folder.0" in made)


def _head(harness: Harness) -> str:
    """Goes on only after a start in a subfolder, and on a branch that has the registry."""
    return (
        f"{launcher.find_root(harness.scope, harness.adapter)}; "
        f'[ "$agnos" -ef "${harness.adapter.project_variable}" ] && exit 0; '
        '[ -f "$agnos/agnos.json" ] || exit 0; '
    )


def _copy(harness: Harness, entry: Entry) -> Entry | None:
    if entry.handler["type"] != "command" or entry.handler.keys() & {"args", "shell"}:
        return None
    as_from_root = f'cd "$agnos" && export {harness.adapter.project_variable}="$PWD"; '
    command = _head(harness) + ("" if entry.call else as_from_root) + entry.command
    return Entry(entry.event, entry.matcher, entry.handler | {"command": command})
