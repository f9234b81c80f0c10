"""Reads Mistral Vibe's lists of trusted folders, and finds hooks that share a name."""

from collections.abc import Iterator

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import objects_in, read_settings
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault, warning


def _check(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    paths = [files.own.path, user_folder(harness.config) / harness.config.user_file]
    names: list[object] = []
    for path in dict.fromkeys(paths):
        for hook in objects_in(read_settings(path).get("hooks")):
            if (name := hook.get("name")) and name in names:
                message = f"{path}: {harness.title} skips the second hook that is named {name!r}."
                yield fault("skipped", message, "Give it a name of its own.")
            names.append(name)
    if not harness.scope.user and (verdict := _trust(harness)) != "trusted":
        message = f"{harness.title} runs no project hook in a folder that is not trusted."
        yield (fault if verdict else warning)("untrusted", message, "Trust it in `vibe`.")


def _trust(harness: Harness) -> str | None:
    """The name of the list that has the project, or else its nearest parent."""
    lists = read_settings(user_folder(harness.config) / "trusted_folders.toml")
    for folder in (harness.scope.root, *harness.scope.root.parents):
        for name in ("trusted", "untrusted"):
            if isinstance(listed := lists.get(name), list) and str(folder) in listed:
                return name
    return None


QUIRKS = Quirks(check_trust=_check)
