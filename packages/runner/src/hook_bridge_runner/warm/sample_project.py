"""The project in which a server and its handlers judge a sample, to warm themselves up."""

import os
from pathlib import Path

from hook_bridge_runner import folders
from hook_bridge_runner._generated.lock import Lock, LockedHook
from hook_bridge_runner._generated.version import CONTRACT_VERSION


def prepare_sample(folder: Path) -> None:
    """Make `folder` a project with one hook."""
    hook = LockedHook(command="sample.py", matcher="Bash", timeout=5)
    hooks = {"tool.before": [hook]}
    lock = Lock(contract_version=CONTRACT_VERSION, keep_going_limit=0, hooks=hooks)
    (folder / folders.LOCK).parent.mkdir()
    (folder / folders.LOCK).write_text(lock.model_dump_json())
    (folder / "sample.py").write_bytes(Path(__file__).with_name("sample.py").read_bytes())
    os.environ["XDG_CACHE_HOME"] = str(folder)
