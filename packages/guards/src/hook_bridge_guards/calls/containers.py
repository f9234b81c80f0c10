"""Tells a container that is made for one command, and shares nothing, from a lasting machine."""

from collections.abc import Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run

_ENGINES = ("docker", "podman", "nerdctl")
_SHARING = ("-v", "--volume", "--mount", "--volumes-from", "--privileged", "--device", "--cap-add")


def without_sealed_containers(runs: Sequence[Run]) -> Sequence[Run]:
    """The runs, less those that can only be in a new container which shares nothing."""
    if not runs or not runs[-1].is_remote:
        return runs
    local = [run for run in runs if not run.is_remote]
    programs = {run.command.program for run in runs if run.is_remote}
    carriers = [run.command for run in local if _may_carry(run.command, programs)]
    is_passed_on = not programs.isdisjoint(("ssh", "kubectl", *_ENGINES))
    return local if carriers and all(map(_is_sealed, carriers)) and not is_passed_on else runs


def _may_carry(command: Command, programs: set[str | None]) -> bool:
    words = " ".join([*command.args, command.stdin or ""]).split()
    return command.work != "shell_read" and not programs.isdisjoint(words)


def _is_sealed(command: Command) -> bool:
    shares = command.has_flag(*_SHARING) or any(each.endswith("host") for each in command.args)
    return any(command.runs(each, "run") for each in _ENGINES) and not shares
