"""Loads the cases that both SDKs pass, and makes the files that they need."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
TOUCHES = json.loads((CASES / "touches.json").read_text())["groups"]


def lay_out(group, top):
    """Make a group's files in `top`. Returns the project's root, and the cases with `top` in."""
    for name in group.get("files", ()):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).touch()
    for name, target in group.get("links", {}).items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).symlink_to(target)
    cases = json.loads(json.dumps(group["cases"]).replace("{top}", str(top)))
    cases = [([globs] if isinstance(globs, str) else globs, *rest) for globs, *rest in cases]
    return group.get("root", str(top / "project")), cases
