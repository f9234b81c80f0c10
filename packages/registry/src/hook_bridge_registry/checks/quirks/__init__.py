"""What config facts cannot state as data. We read trust records, and never write one."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hook_bridge_registry.checks import switches
from hook_bridge_registry.checks.switches import read_settings
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import Scope, user_folder
from hook_bridge_registry.harnesses.formats.toml_file import parse_toml
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Finding, fault, warning
from hook_bridge_runner.harnesses import links

# Copilot CLI takes any of the first four, and Codex takes the last on Windows.
_COMMAND_FIELDS = ("command", "bash", "powershell", "exec", "commandWindows")
# The events on which Copilot CLI 1.0 reads a matcher, and so refuses an empty one.
_COPILOT_MATCHED = "PreToolUse PostToolUse PermissionRequest SubagentStart PreCompact Notification"
# One setting in a `.env` file, as Node's dotenv reads it.
_DOTENV_LINE = re.compile(
    r"""^\s*(?:export\s+)?([\w.-]+)(?:\s*=\s*?|:\s+?)"""
    r"""(\s*'(?:\\'|[^'])*'|\s*"(?:\\"|[^"])*"|\s*`(?:\\`|[^`])*`|[^#\r\n]+)?\s*(?:#.*)?$""",
    re.MULTILINE | re.ASCII,
)


def lacks_command(handler: links.Json) -> bool:
    """Whether a handler is of the type that runs a command, and names none."""
    texts = (handler.get(key) for key in _COMMAND_FIELDS)
    has_one = any(isinstance(each, str) and each.strip() for each in texts)
    return handler.get("type", "command") == "command" and not has_one


def from_root(hook: Declaration, name: str) -> str:
    """One of `hook.files`, from the root. Copilot CLI starts a script in its `cwd`."""
    folder = hook.handler.get("cwd") if hook.protocol == "copilot-cli" else None
    is_anchored = re.search(rf"_PROJECT_DIR\W*/{re.escape(name)}", hook.command or "")
    if not isinstance(folder, str) or is_anchored:
        return name
    return posixpath.normpath(posixpath.join(folder, name))


def rejects_hosts_file(guest: Harness, path: Path) -> bool:
    """Whether a guest loads none of Claude Code's file, as Copilot CLI 1.0 after one bad entry."""
    text = atomic.read_text(path) or ""
    if guest.id != "copilot-cli" or not text.strip():
        return False
    return text.startswith("\ufeff") or any(
        (group.get("matcher") == "" and event in _COPILOT_MATCHED.split())
        or any(_copilot_refuses(event, each) for each in _objects(group.get("hooks")))
        for event, groups in read_settings(path).get("hooks", {}).items()
        for group in _objects(groups)
        if event in guest.adapter.events
    )


def _copilot_refuses(event: str, handler: links.Json) -> bool:
    types = ("command", "http", "prompt") if event == "SessionStart" else ("command", "http")
    return handler.get("type", "command") not in types or lacks_command(handler)


def _objects(value: Any) -> list[links.Json]:
    """The objects in a list of the user's, which may be anything else."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def claude_code_trust(files: HarnessFiles) -> Iterator[Finding]:
    harness = files.harness
    text, root = atomic.read_text(path := Path.home() / ".claude.json"), harness.scope.root
    if text and not harness.scope.user:
        projects = atomic.parse_json(path, text).root.value.get("projects", {})
        records = (projects.get(str(folder)) for folder in (root, *root.parents))
        if not any(links.get(record, "hasTrustDialogAccepted") for record in records):
            message = "Claude Code runs no hook in a terminal until this folder is trusted."
            yield warning("untrusted", message, "Start `claude` here, and accept its question.")


def codex_hash(entry: NativeEntry) -> str:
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


def codex_trust(files: HarnessFiles) -> Iterator[Finding]:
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


def _folder_trust(harness: Harness, levels: links.Json) -> str | None:
    """The level of the nearest rule, in the list that Gemini CLI and Qwen Code both keep."""
    rules = {
        Path(p).parent if level == "TRUST_PARENT" else Path(p): level for p, level in levels.items()
    }
    root = harness.scope.root
    return next((str(rules[each]) for each in (root, *root.parents) if each in rules), None)


def gemini_cli_trust(files: HarnessFiles) -> Iterator[Finding]:
    harness = files.harness
    folder = user_folder(harness.config)
    for path in (harness.scope.native_file(harness.config), folder / "settings.json"):
        disabled = links.get(read_settings(path), "hooksConfig.disabled") or ()
        for found in files.own.entries:
            if found.entry.handler.get("name", found.entry.command) in disabled:
                message = f"Gemini CLI: {found.entry} is in `hooksConfig.disabled` of {path}."
                yield fault("switched-off", message, "Take it out of that list.")
    if harness.scope.user or os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return
    if (
        links.get(read_settings(folder / "settings.json"), "security.folderTrust.enabled")
        is not False
    ):
        level = _folder_trust(harness, read_settings(folder / "trustedFolders.json"))
        if level in (None, "DO_NOT_TRUST"):  # with no decision it asks, or refuses to start
            message = "Gemini CLI runs no hook in a folder that is not trusted."
            yield (fault if level else warning)("untrusted", message, "Trust it in `gemini`.")


def qwen_code_trust(files: HarnessFiles) -> Iterator[Finding]:
    """Qwen Code 0.35 runs a project's hooks once they are approved, or the folder is trusted."""
    harness = files.harness
    own = harness.scope.native_file(harness.config)
    (switch,) = harness.config.switches  # its files are all of Qwen Code's settings
    layers = list(switches.settings_files(harness, switch))
    yield from _qwen_disabled(files, layers)
    if harness.scope.user:
        return
    folder = user_folder(harness.config)
    outer = [each for each in layers if each != own]  # a project cannot vouch for itself
    if has_trust := switches.strongest(outer, "security.folderTrust.enabled")[1]:
        listed = os.environ.get("QWEN_CODE_TRUSTED_FOLDERS_PATH") or folder / "trustedFolders.json"
        if _folder_trust(harness, read_settings(Path(listed))) in (None, "DO_NOT_TRUST"):
            message = "Qwen Code drops this project's hooks, because the folder is not trusted."
            yield fault("untrusted", message, "Trust it in `qwen`.")
            return
    path = Path(os.environ.get("QWEN_CODE_HOOK_APPROVALS_PATH") or folder / "hookApprovals.json")
    records = {os.path.normcase(key): each for key, each in read_settings(path).items()}
    record = records.get(os.path.normcase(harness.scope.root))
    status = links.get(record, "status")
    is_current = status and links.get(record, "hash") == qwen_hash(harness.scope.root, own)
    if is_current and status == "rejected":
        message = "Qwen Code runs no hook of this project, because they were rejected."
        yield fault("untrusted", message, f"Take the project out of {path}, and start `qwen` here.")
    elif not has_trust and not (is_current and status == "approved"):
        why = "they are not approved yet"
        if status == "approved":
            why = "they or the project's `.env` have changed since they were approved"
        message = f"Qwen Code runs no hook of this project, because {why}."
        yield fault("untrusted", message, "Start `qwen` here, and approve them.")


def _qwen_disabled(files: HarnessFiles, layers: list[Path]) -> Iterator[Finding]:
    lists = {path: links.get(read_settings(path), "hooks.disabled") for path in layers}
    for entry in (each.entry for each in files.own.entries):
        if entry.handler.get("enabled") is False:
            message = f'Qwen Code: {entry} has `"enabled": false`.'
            yield fault("switched-off", message, "Remove that field.")
        names = (entry.handler.get("name"), qwen_key(entry))
        for path, disabled in lists.items():
            if isinstance(disabled, list) and any(name and name in disabled for name in names):
                message = f"Qwen Code: {entry} is in `hooks.disabled` of {path}."
                yield fault("switched-off", message, "Take it out of that list.")


def qwen_key(entry: NativeEntry) -> str:
    """The key by which Qwen Code 0.35 lists an entry in `hooks.disabled`."""
    fields = {"command": ("command", "args"), "http": ("url",), "prompt": ("prompt",)}
    keys = ("type", *fields[entry.handler["type"]])
    identity = {key: entry.handler[key] for key in keys if key in entry.handler}
    return f"v1:{entry.event}:{entry.matcher or '*'}:{_javascript_digest(identity)[:16]}"


def qwen_hash(root: Path, path: Path) -> str:
    """The hash by which Qwen Code 0.35 remembers its approval of the hooks in a project's file."""
    settings = read_settings(path)
    hooks = {key: each for key, each in settings.get("hooks", {}).items() if key != "disabled"}
    groups = (group for each in hooks.values() for group in _objects(each))
    handlers = [handler for group in groups for handler in _objects(group.get("hooks"))]
    for handler in handlers:
        handler.pop("enabled", None)
        handler.pop("requiresCheckout", None)
    nearest = [each for each in (root / ".qwen/.env", root / ".env") if each.exists()][:1]
    dotenvs = {str(each): _dotenv(each) for each in nearest if each.resolve().is_relative_to(root)}
    env = {"files": dotenvs, "settings": settings.get("env")}
    exec_form = {"execForm": True} if any("args" in each for each in handlers) else {}
    return _javascript_digest({"hooks": hooks, "env": env, **exec_form}, sort_keys=True)


def _dotenv(path: Path) -> dict[str, str] | None:
    try:
        source = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:  # a virtual environment often has that name
        return None
    values = {}
    for name, raw in _DOTENV_LINE.findall(source):
        quoted = re.fullmatch(r"""(['"`])(.*)\1""", value := raw.strip(), re.DOTALL)
        text = quoted[2] if quoted else value
        values[name] = text.replace("\\n", "\n").replace("\\r", "\r") if value[:1] == '"' else text
    return values


def _javascript_digest(value: links.Json, *, sort_keys: bool = False) -> str:
    """The SHA-256 of what `JSON.stringify` makes of `value`, which writes 5.0 as 5."""
    plain = json.loads(json.dumps(value), parse_float=lambda n: json.loads(n.removesuffix(".0")))
    text = json.dumps(plain, sort_keys=sort_keys, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def copilot_cli_trust(files: HarnessFiles) -> Iterator[Finding]:
    harness = files.harness
    trusted = read_settings(user_folder(harness.config) / "config.json").get("trustedFolders", ())
    if not harness.scope.user and not any(map(harness.scope.root.is_relative_to, trusted)):
        message = "Copilot CLI skips this project's hooks with no message: it is not trusted."
        yield fault("untrusted", message, "Start `copilot` here, and trust the folder.")
