"""Says which of a harness's entries cannot run on this machine, if it runs Windows."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hook_bridge_registry.harnesses import windows_shells
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_registry.model.findings import Problem, fault
from hook_bridge_registry.model.remarks import remark
from hook_bridge_registry.translate import anchoring
from hook_bridge_runner.system import folders


def faults(harness: Harness, written: Sequence[NativeEntry]) -> Iterator[Problem]:
    if folders.SYSTEM != "windows" or not written:
        return
    title, scope = harness.title, harness.scope
    if harness.config.windows is None:
        message = f"{title} is not served on Windows, so none of these hooks hold there."
        yield fault("windows", message, "Run it in WSL, or take it out of `agents`.")
        return
    scripts = [each for each in written if _needs_a_posix_shell(harness, each)]
    is_on_a_share = str(scope.root).startswith("\\\\")
    has_odd_home = scope.user and re.search("[&^]", str(Path.home()))
    if not (scripts or is_on_a_share or has_odd_home):
        return  # finding the shell starts it
    shell = windows_shells.find(harness.config)
    kind = shell and shell.kind
    for entry in scripts if kind != "bash" else ():
        text = "{hook} is written for a POSIX shell, and gets none here."
        fix = "Make it a bridge hook."
        if field := harness.config.windows.field:
            fix = f"Give it a `{field}` in agnos.json, or make it a bridge hook."
        yield fault("windows", remark(text, entry).about(title), fix)
    start = f"{title} runs hooks in cmd, which"
    if kind == "cmd" and is_on_a_share:
        message = f"{start} cannot work in the network folder {scope.root}."
        yield fault("windows", message, "Give the share a drive letter, and work from there.")
    if kind == "cmd" and has_odd_home:
        message = f"{start} cannot be given the folder {Path.home()}."
        yield fault("windows", message, "Declare these hooks in each project.")


def _needs_a_posix_shell(harness: Harness, entry: NativeEntry) -> bool:
    """Whether a script goes to its own harness with our anchor, or with a command only for bash."""
    handler, windows = entry.handler, harness.config.windows
    own_ways = {"args", "shell", "exec", windows and windows.field}
    if entry.call or handler.get("type", "command") != "command" or own_ways & handler.keys():
        return False
    return "command" not in handler or anchoring.unanchored(harness, handler) != handler
