"""Finds a project's own tools behind what launches them, as in `pnpm prisma` or `php artisan`."""

import shlex
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hook_bridge import Command, Tool, shell
from hook_bridge_guards.calls.commands import Run, runs_of
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import word_set

# For each launcher, the subcommands that may stand before the tool's name.
_LAUNCHERS = {
    **dict.fromkeys(word_set("pnpm yarn bun hatch"), word_set("run")),
    **dict.fromkeys(word_set("python php ruby node tsx ts-node spring"), word_set("")),
    **dict.fromkeys(word_set("microk8s k3s k0s minikube"), word_set("")),
    **dict.fromkeys(word_set("sail ddev lando symfony herd valet"), word_set("exec")),
    **dict.fromkeys(word_set("railway foreman honcho"), word_set("run")),
    **dict.fromkeys(word_set("npm coverage dotnet"), word_set("run")),
}
_NEED_THE_SUBCOMMAND = word_set("railway foreman honcho npm coverage dotnet")
_MAX_DEPTH = 3


def launched_runs(tool: Tool) -> tuple[Run, ...]:
    """`runs_of(tool)`, with each launcher followed by the tool that it may start.

    That is a guess, since `yarn rm` starts no `rm`. It suits tools with names of their own.
    """
    return _all_unfolded(runs_of(tool))


def with_launched(run: Run) -> list[Run]:
    """The same for one command."""
    return list(_unfolded(run, _MAX_DEPTH))


@lru_cache(maxsize=4)  # several guards ask about the same call
def _all_unfolded(runs: tuple[Run, ...]) -> tuple[Run, ...]:
    return tuple(each for run in runs for each in _unfolded(run, _MAX_DEPTH))


def _unfolded(run: Run, depth: int) -> Iterator[Run]:
    yield run
    if depth and (words := _launched_words(run.command)):
        outer = run.command
        words = [*(f"{name}={value}" for name, value in outer.env.items()), *words]
        for inner in shell(shlex.join(["env", *words]), cwd=outer.folder or "/").commands[1:]:
            if not inner.is_dry_run:
                fed = inner._replace(stdin=outer.stdin, redirections=outer.redirections)
                yield from _unfolded(Run(fed, run.is_remote), depth - 1)


def _launched_words(command: Command) -> Sequence[str]:
    name = next((each for each in command.names if each in _LAUNCHERS), None)
    if name is None or (command.has_flag("-c", "-e", "-m") and name in ("python", "node", "ruby")):
        return ()
    operands = command.operands
    if name == "dotnet" and operands[:1] == ("tool",):
        operands = operands[1:]
    elif name == "dotnet":
        return ()
    if name == "yarn" and operands[:1] == ("workspace",):
        operands = operands[2:]
    if operands and operands[0] in _LAUNCHERS[name]:
        operands = operands[1:]
    elif name in _NEED_THE_SUBCOMMAND:
        return ()
    if not operands or operands[0] not in command.args or command.work == "package_install":
        return ()
    rest = command.args[command.args.index(operands[0]) + 1 :]
    return [paths.name_of(operands[0]), *(word for word in rest if word != "--")]
