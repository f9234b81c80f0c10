"""Reads Codex's trust records: one for the project, and one for each entry."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import InstallScope, user_folder
from hook_bridge_registry.harnesses.formats.toml_text import parse_toml
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.harnesses import links
from hook_bridge_runner.system import folders


def codex_hash(entry: NativeEntry) -> str:
    """The hash by which Codex 0.177 remembers that an entry is trusted."""
    brief = entry.event in ("SessionEnd", "Interrupt")
    timeout = entry.handler.get("timeout")
    timeout = max(1, (1 if brief else 600) if timeout is None else timeout)
    for_windows = folders.SYSTEM == "windows" and entry.handler.get("commandWindows")
    handler = {
        "type": "command",
        "command": for_windows or entry.command,
        "async": bool(entry.handler.get("async")),
        "timeout": min(timeout, 3) if brief else timeout,
    }
    defaults = {"statusMessage": None, "onFailure": "continue", "additionalContextLimit": 2500}
    for key, default in defaults.items():
        if entry.handler.get(key) not in (None, default):
            handler[key] = entry.handler[key]
    hashed: links.Json = {"event_name": _snake_case(entry.event), "hooks": [handler]}
    if entry.matcher is not None and entry.event not in ("Stop", "UserPromptSubmit", "Interrupt"):
        hashed["matcher"] = entry.matcher
    text = json.dumps(hashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return "sha256:" + hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    path = user_folder(harness.config) / "config.toml"
    records = parse_toml(path, atomic.read_text(path) or "")
    found = files.entries
    if not harness.scope.user:
        main = _main_checkout(harness.scope)
        if main != harness.scope:  # a linked worktree gets the main checkout's hooks and trust
            theirs = Harness(harness.id, main).read().entries
            if {each.entry.key for each in found} - {each.entry.key for each in theirs}:
                message = (
                    f"In a linked worktree Codex reads the hooks of {main.root}, which differ."
                )
                yield fault("worktree", message, "Merge and install there too.")
            found = theirs
        projects = records.get("projects", {})
        folders = (harness.scope.root, main.root, main.repository)
        if not any(links.get(projects.get(str(f)), "trust_level") == "trusted" for f in folders):
            message = "Codex loads no hook of this project, because the project is not trusted."
            yield fault("untrusted", message, "Start `codex` here, and trust the folder.")
    states = links.get(records, "hooks.state") or {}
    skipped: dict[str, list[str]] = {}
    for each in found:
        entry, (group, index) = each.entry, each.position
        if entry.handler["type"] != "command" or entry.event not in harness.adapter.events:
            continue
        state = states.get(f"{each.file.path}:{_snake_case(entry.event)}:{group}:{index}", {})
        if state.get("enabled") is False:
            disabled = remark("{hook} is disabled.", entry).about(harness.title)
            yield fault("switched-off", disabled, "Enable it in `/hooks`.")
        elif state.get("trusted_hash") != codex_hash(entry):
            why = "has changed or moved since it was trusted" if state else "is not trusted yet"
            skipped.setdefault(why, []).append(f"\n  - {entry}")
    for why, entries in skipped.items():
        message = f"Codex skips, with no message, each hook that {why}:{''.join(entries)}"
        yield fault("untrusted", message, "Start `codex` here, and trust them in `/hooks`.")


def _main_checkout(scope: InstallScope) -> InstallScope:
    repository = scope.repository
    common = repository and scope.git("rev-parse", "--path-format=absolute", "--git-common-dir")
    if not repository or not common or Path(common).name != ".git":
        return scope
    return InstallScope(Path(common).parent / scope.root.relative_to(repository))


QUIRKS = Quirks(check_trust=_check_trust)
