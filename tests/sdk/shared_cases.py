"""Loads the cases that both SDKs pass, and makes the files that they need."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
TOUCHES = json.loads((CASES / "touches.json").read_text())["groups"]
PATHS = json.loads((CASES / "paths.json").read_text())["groups"]
NEW_TEXT = json.loads((CASES / "new-text.json").read_text())["cases"]


def lay_out(group, top):
    """Make a group's files in `top`. Returns the project's root, and the cases with `top` in."""
    for name in group.get("files", ()):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).touch()
    for name, target in group.get("links", {}).items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).symlink_to(target)
    cases = json.loads(json.dumps(group["cases"]).replace("{top}", top.as_posix()))
    cases = [([globs] if isinstance(globs, str) else globs, *rest) for globs, *rest in cases]
    return group.get("root", str(top / "project")), cases


def change_of(case, folder):
    """Make a case's file in `folder`. Returns the change to it, as JSON."""
    folder.mkdir(exist_ok=True)
    path = folder / case["change"].get("path", "file")
    if case["file"] is not None:
        path.write_bytes(case["file"].encode(case.get("encoding", "utf-8")) * case.get("times", 1))
    return case["change"] | {"path": str(path)}
