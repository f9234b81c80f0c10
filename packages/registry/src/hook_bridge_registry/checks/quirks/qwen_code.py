"""Reads Qwen Code's approvals of hooks, its trusted folders and its disabled hooks."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks import switches
from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import folder_trust, objects_in, read_settings, strongest
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.harnesses import links

# One setting in a `.env` file, as Node's dotenv reads it.
_DOTENV_LINE = re.compile(
    r"""^\s*(?:export\s+)?([\w.-]+)(?:\s*=\s*?|:\s+?)"""
    r"""(\s*'(?:\\'|[^'])*'|\s*"(?:\\"|[^"])*"|\s*`(?:\\`|[^`])*`|[^#\r\n]+)?\s*(?:#.*)?$""",
    re.MULTILINE | re.ASCII,
)


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    """Qwen Code 0.35 runs a project's hooks once they are approved, or the folder is trusted."""
    harness = files.harness
    own = harness.scope.native_file(harness.config)
    (switch,) = harness.config.switches  # this switch lists all of Qwen Code's settings files
    layers = list(switches.settings_files(harness, switch))
    yield from _check_disabled(files, layers)
    if harness.scope.user:
        return
    folder = user_folder(harness.config)
    outer = [each for each in layers if each != own]  # a project cannot vouch for itself
    if has_trust := strongest(outer, "security.folderTrust.enabled")[1]:
        listed = os.environ.get("QWEN_CODE_TRUSTED_FOLDERS_PATH") or folder / "trustedFolders.json"
        if folder_trust(harness, read_settings(Path(listed))) in (None, "DO_NOT_TRUST"):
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


def _check_disabled(files: HarnessFiles, layers: list[Path]) -> Iterator[Problem]:
    lists = {path: links.get(read_settings(path), "hooks.disabled") for path in layers}
    for entry in (each.entry for each in files.own.entries):
        if entry.handler.get("enabled") is False:
            message = remark('{hook} has `"enabled": false`.', entry)
            yield fault("switched-off", message.about(files.harness.title), "Remove that field.")
        names = (entry.handler.get("name"), qwen_key(entry))
        for path, disabled in lists.items():
            if isinstance(disabled, list) and any(name and name in disabled for name in names):
                message = remark("{hook} is in `hooks.disabled` of {path}.", entry, path=path)
                yield fault(
                    "switched-off", message.about(files.harness.title), "Take it out of that list."
                )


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
    groups = (group for each in hooks.values() for group in objects_in(each))
    handlers = [handler for group in groups for handler in objects_in(group.get("hooks"))]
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
    except OSError:  # a virtual environment is often named `.env`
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


QUIRKS = Quirks(check_trust=_check_trust)
