"""The options and the table of hooks that the registry's commands share."""

from collections.abc import Sequence

import click

from hook_bridge_cli.terminal import say
from hook_bridge_registry import Declaration

user_option = click.option("--user", is_flag=True, help="Use your own registry, not the project's.")
managed_option = click.option(
    "--managed", is_flag=True, help="Use the administrator's registry, which binds every user."
)
observe_option = click.option(
    "--observe", is_flag=True, help="Only record what would be stopped, in the ledger."
)


def scope_flag(user: bool, managed: bool) -> str:
    """The option to repeat in a command that we advise, with a space before it."""
    return " --managed" * managed + " --user" * user


def split_agents(
    _ctx: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


def print_hooks(hooks: Sequence[Declaration]) -> None:
    rows = [(hook.event, hook.matcher or "*", hook.protocol, _what(hook)) for hook in hooks]
    widths = [min(40, max(len(row[column]) for row in rows)) for column in range(3)] if rows else []
    for *cells, what in rows:
        say(
            "  ".join(
                [*(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)), what]
            )
        )


def _what(hook: Declaration) -> str:
    text = (hook.command or f"({hook.handler['type']})").replace("\n", "\\n")
    agents = hook.handler.get("agents")
    return text if agents is None else f"{text}  [only {', '.join(agents)}]"
