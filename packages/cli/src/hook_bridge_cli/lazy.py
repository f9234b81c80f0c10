"""A group that imports a subcommand only when it is run."""

import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

from hook_bridge_cli._generated.version import CONTRACT_VERSION


class LazyGroup(click.Group):
    def __init__(self, *arguments: Any, table: Mapping[str, tuple[str, str]], **options: Any):
        """`table` has, by name, where each command is defined and its line in `--help`."""
        super().__init__(*arguments, **options)
        self.table = table

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.table)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.table:
            return None
        module, _, name = self.table[cmd_name][0].partition(":")
        command: click.Command = getattr(import_module(f"hook_bridge_cli.commands.{module}"), name)
        if "hook_bridge" in sys.modules:  # a command that has no use for the SDK is spared it
            from hook_bridge.versions import require_contract

            require_contract(CONTRACT_VERSION, "hook-bridge-cli")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in self.table.items()])
