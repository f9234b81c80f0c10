"""Reads Copilot CLI's trusted folders, and knows when Copilot drops Claude Code's file."""

from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks.handlers import lacks_command
from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import objects_in, read_settings
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_runner.harnesses import links

# The events on which Copilot CLI 1.0 reads a matcher, and so refuses an empty one.
_MATCHED_EVENTS = "PreToolUse PostToolUse PermissionRequest SubagentStart PreCompact Notification"


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    trusted = read_settings(user_folder(harness.config) / "config.json").get("trustedFolders", ())
    if not harness.scope.user and not any(map(harness.scope.root.is_relative_to, trusted)):
        message = "Copilot CLI skips this project's hooks with no message: it is not trusted."
        yield fault("untrusted", message, "Start `copilot` here, and trust the folder.")


def _rejects_hosts_file(guest: Harness, path: Path) -> bool:
    """Copilot CLI 1.0 loads none of Claude Code's file if one entry in the file is bad."""
    text = atomic.read_text(path) or ""
    if not text.strip():
        return False
    return text.startswith("\ufeff") or any(
        (group.get("matcher") == "" and event in _MATCHED_EVENTS.split())
        or any(_refuses(event, each) for each in objects_in(group.get("hooks")))
        for event, groups in read_settings(path).get("hooks", {}).items()
        for group in objects_in(groups)
        if event in guest.adapter.events
    )


def _refuses(event: str, handler: links.Json) -> bool:
    types = ("command", "http", "prompt") if event == "SessionStart" else ("command", "http")
    return handler.get("type", "command") not in types or lacks_command(handler)


QUIRKS = Quirks(check_trust=_check_trust, rejects_hosts_file=_rejects_hosts_file)
