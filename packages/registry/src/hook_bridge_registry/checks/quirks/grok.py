"""Finds what makes Grok skip hooks: no repository, no trust, or its list of disabled ones."""

from collections.abc import Iterator
from pathlib import Path

from hook_bridge_registry.checks.harness_quirks import Quirks
from hook_bridge_registry.checks.settings import read_settings
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.scope import user_folder
from hook_bridge_registry.harnesses.harness import Harness, HarnessFiles
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_runner.harnesses import links


def _check_trust(files: HarnessFiles) -> Iterator[Problem]:
    harness = files.harness
    scope, folder = harness.scope, user_folder(harness.config)
    skips = "Grok skips this project's hooks with no message"
    if not scope.user and scope.repository != scope.root:
        message = f"{skips}: it reads them only at the top of a git repository."
        yield fault("untrusted", message, "Run `git init` here, or install with `--user`.")
    elif not scope.user and not _may_be_trusted(folder, scope.root):
        yield fault("untrusted", f"{skips}: it is not trusted.", "Start `grok --trust` here once.")
    ours = f"{'global' if scope.user else 'project'}/{files.own.path.stem}:"
    listed = (atomic.read_text(folder / "disabled-hooks") or "").split()
    if off := [name for name in listed if name.startswith(ours)]:
        message = f"Grok has {', '.join(off)} disabled."
        yield fault("switched-off", message, "Enable it in Grok's `/hooks`.")


def _may_be_trusted(folder: Path, root: Path) -> bool:
    if (root / ".git").is_file():  # a worktree may count under its main checkout
        return True
    if links.get(read_settings(folder / "config.toml"), "folder_trust.enabled") is False:
        return True
    folders = read_settings(folder / "trusted_folders.toml").get("folders")
    return isinstance(folders, dict) and links.get(folders.get(str(root)), "trusted") is True


def _rejects_hosts_file(guest: Harness, path: Path) -> bool:
    """Grok 1.0 takes only groups, and so loads nothing from Cursor's flat file."""
    return path.name == "hooks.json"


QUIRKS = Quirks(check_trust=_check_trust, rejects_hosts_file=_rejects_hosts_file)
