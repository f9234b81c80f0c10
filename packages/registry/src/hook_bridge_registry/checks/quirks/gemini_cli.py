"""Reads Gemini CLI's lists of trusted folders and of disabled hooks."""

import os
from collections.abc import Iterator

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import folder_trust, read_settings
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault, warning
from hook_bridge_registry.model.remarks import remark
from hook_bridge_runner.harnesses import links


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    folder = user_folder(harness.config)
    for path in (harness.scope.native_file(harness.config), folder / "settings.json"):
        disabled = links.get(read_settings(path), "hooksConfig.disabled") or ()
        for located in files.own.entries:
            if located.entry.handler.get("name", located.entry.command) in disabled:
                listed = remark(
                    "{hook} is in `hooksConfig.disabled` of {path}.", located.entry, path=path
                )
                yield fault(
                    "switched-off", listed.about(harness.title), "Take it out of that list."
                )
    if harness.scope.user or os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return
    if (
        links.get(read_settings(folder / "settings.json"), "security.folderTrust.enabled")
        is not False
    ):
        level = folder_trust(harness, read_settings(folder / "trustedFolders.json"))
        # With no decision, Gemini CLI asks the user or refuses to start.
        if level in (None, "DO_NOT_TRUST"):
            message = "Gemini CLI runs no hook in a folder that is not trusted."
            yield (fault if level else warning)("untrusted", message, "Trust it in `gemini`.")


QUIRKS = Quirks(check_trust=_check_trust)
