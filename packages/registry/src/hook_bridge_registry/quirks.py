"""What config facts cannot state as data. We read trust records, and never write one."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry import files
from hook_bridge_registry.entries import Entry
from hook_bridge_registry.findings import Finding, fault, warning
from hook_bridge_registry.harness import Harness
from hook_bridge_registry.native_toml import parse_toml
from hook_bridge_registry.scope import Scope, user_folder
from hook_bridge_runner import links


def claude_code_trust(harness: Harness) -> Iterator[Finding]:
    text, root = files.read_text(path := Path.home() / ".claude.json"), harness.scope.root
    if text and not harness.scope.user:
        projects = files.parse_json(path, text).root.value.get("projects", {})
        records = (projects.get(str(folder)) for folder in (root, *root.parents))
        if not any(links.get(record, "hasTrustDialogAccepted") for record in records):
            message = "Claude Code runs no hook in a terminal until this folder is trusted."
            yield warning("untrusted", message, "Start `claude` here, and accept its question.")


def codex_hash(entry: Entry) -> str:
    """The hash by which Codex 0.177 remembers that an entry is trusted."""
    brief = entry.event in ("SessionEnd", "Interrupt")
    timeout = entry.handler.get("timeout")
    timeout = max(1, (1 if brief else 600) if timeout is None else timeout)
    handler = {
        "type": "command",
        "command": entry.command,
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


def codex_trust(harness: Harness) -> Iterator[Finding]:
    path = user_folder(harness.config) / "config.toml"
    records = parse_toml(path, files.read_text(path) or "")
    found = [each for file in harness.read({})[1] for each in file.found]
    if not harness.scope.user:
        main = _main_checkout(harness.scope)
        if main != harness.scope:  # a linked worktree gets the main checkout's hooks and trust
            theirs = [each for file in Harness(harness.id, main).read({})[1] for each in file.found]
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
            yield fault("switched-off", f"Codex: {entry} is disabled.", "Enable it in `/hooks`.")
        elif state.get("trusted_hash") != codex_hash(entry):
            why = "has changed or moved since it was trusted" if state else "is not trusted yet"
            skipped.setdefault(why, []).append(f"\n  - {entry}")
    for why, entries in skipped.items():
        message = f"Codex skips, with no message, each hook that {why}:{''.join(entries)}"
        yield fault("untrusted", message, "Start `codex` here, and trust them in `/hooks`.")


def _main_checkout(scope: Scope) -> Scope:
    repository = scope.repository
    common = repository and scope.git("rev-parse", "--path-format=absolute", "--git-common-dir")
    if not repository or not common or Path(common).name != ".git":
        return scope
    return Scope(Path(common).parent / scope.root.relative_to(repository))


def _settings(path: Path) -> links.Json:
    text = files.read_text(path)
    return dict(files.parse_json(path, text).root.value) if text and text.strip() else {}


def _folder_trust(harness: Harness, levels: links.Json) -> str | None:
    """The level of the nearest rule, in the list that Gemini CLI and Qwen Code both keep."""
    rules = {
        Path(p).parent if level == "TRUST_PARENT" else Path(p): level for p, level in levels.items()
    }
    root = harness.scope.root
    return next((str(rules[each]) for each in (root, *root.parents) if each in rules), None)


def gemini_cli_trust(harness: Harness) -> Iterator[Finding]:
    folder = user_folder(harness.config)
    for path in (harness.scope.native_file(harness.config), folder / "settings.json"):
        disabled = links.get(_settings(path), "hooksConfig.disabled") or ()
        for found in harness.read({})[0].found:
            if found.entry.handler.get("name", found.entry.command) in disabled:
                message = f"Gemini CLI: {found.entry} is in `hooksConfig.disabled` of {path}."
                yield fault("switched-off", message, "Take it out of that list.")
    if harness.scope.user or os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return
    if links.get(_settings(folder / "settings.json"), "security.folderTrust.enabled") is not False:
        level = _folder_trust(harness, _settings(folder / "trustedFolders.json"))
        if level in (None, "DO_NOT_TRUST"):  # with no decision it asks, or refuses to start
            message = "Gemini CLI runs no hook in a folder that is not trusted."
            yield (fault if level else warning)("untrusted", message, "Trust it in `gemini`.")


def qwen_code_trust(harness: Harness) -> Iterator[Finding]:
    folder = user_folder(harness.config)
    if links.get(_settings(folder / "settings.json"), "security.folderTrust.enabled"):
        listed = os.environ.get("QWEN_CODE_TRUSTED_FOLDERS_PATH") or folder / "trustedFolders.json"
        if _folder_trust(harness, _settings(Path(listed))) == "DO_NOT_TRUST":
            message = "Qwen Code drops this project's hooks, because the folder is not trusted."
            yield fault("untrusted", message, "Trust it in `qwen`.")


def copilot_cli_trust(harness: Harness) -> Iterator[Finding]:
    trusted = _settings(user_folder(harness.config) / "config.json").get("trustedFolders", ())
    if not harness.scope.user and not any(map(harness.scope.root.is_relative_to, trusted)):
        message = "Copilot CLI skips this project's hooks with no message: it is not trusted."
        yield fault("untrusted", message, "Start `copilot` here, and trust the folder.")
