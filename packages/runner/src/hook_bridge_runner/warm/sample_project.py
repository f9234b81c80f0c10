"""The project in which a server and its handlers judge a sample, to warm themselves up."""

import json
import os
from pathlib import Path

from hook_bridge_runner.project import registry


def prepare_sample(folder: Path) -> None:
    """Make `folder` a project with one hook, whose state and cache stay in that folder too."""
    hook = {"type": "command", "command": "sample.py", "protocol": registry.BRIDGE, "timeout": 5}
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [hook]}]}
    (folder / registry.NAME).write_text(json.dumps({"hooks": hooks}))
    (folder / "sample.py").write_bytes(Path(__file__).with_name("sample.py").read_bytes())
    os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = str(folder)
