"""Reads Claude Code's record of the folders that the user trusts."""

from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, warning
from hook_bridge_runner.harnesses import links


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    text, root = atomic.read_text(path := Path.home() / ".claude.json"), harness.scope.root
    if text and not harness.scope.user:
        projects = atomic.parse_json(path, text).root.value.get("projects", {})
        records = (projects.get(str(folder)) for folder in (root, *root.parents))
        if not any(links.get(record, "hasTrustDialogAccepted") for record in records):
            message = "Claude Code runs no hook in a terminal until this folder is trusted."
            yield warning("untrusted", message, "Start `claude` here, and accept its question.")


QUIRKS = Quirks(check_trust=_check_trust)
