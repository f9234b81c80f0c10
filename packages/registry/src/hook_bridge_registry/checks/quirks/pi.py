"""Reads pi's list of trusted folders."""

from collections.abc import Iterator

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import read_settings
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault, warning


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    scope, folder = files.harness.scope, user_folder(files.harness.config)
    if scope.user:
        return
    decisions = read_settings(folder / "trust.json")
    nearest_first = (decisions.get(str(each)) for each in (scope.root, *scope.root.parents))
    default = str(read_settings(folder / "settings.json").get("defaultProjectTrust"))
    is_trusted = next(
        (each for each in nearest_first if isinstance(each, bool)),
        {"always": True, "never": False}.get(default),
    )
    if not is_trusted:  # with no decision it asks, unless it runs headless
        message = "pi skips a project's hooks in a folder that is not trusted, with no message."
        report = warning if is_trusted is None else fault
        yield report("untrusted", message, "Use `/trust` in `pi`.")


QUIRKS = Quirks(check_trust=_check_trust)
