"""The command's entry point. A subcommand is imported only when it is run."""

from importlib import import_module

import click

from hook_bridge_cli._generated.version import CONTRACT_VERSION

# By name: where it is defined, and its line in `--help`.
COMMANDS = {
    "try": ("try_hook:try_hook", "Run a hook, and see what each harness would do."),
    "init": ("installing:init", "Start a registry, agnos.json."),
    "hooks": ("hooks:hooks", "List, add or remove declared hooks."),
    "import": ("installing:import_hooks", "Declare the hooks that harnesses already have."),
    "install": ("installing:install", "Give each harness the declared hooks."),
    "uninstall": ("installing:uninstall", "Take them out again."),
    "doctor": ("doctor:doctor", "Say why a hook will not fire."),
    "harnesses": ("harnesses:harnesses", "Show what each harness does with each verdict."),
    "context": ("context:context", "Show a Context as a hook in another language gets it."),
    "server": ("server:server", "See or stop the warm runner."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        from hook_bridge import BoundaryError
        from hook_bridge.versions import require_contract

        module, _, name = COMMANDS[cmd_name][0].partition(":")
        try:
            require_contract(CONTRACT_VERSION, "hook-bridge-cli")
            command: click.Command = getattr(import_module(f"hook_bridge_cli.{module}"), name)
        except BoundaryError as error:
            raise click.ClickException(str(error)) from None
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in COMMANDS.items()])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(CONTRACT_VERSION, message="%(version)s")
def main() -> None:
    """Write a hook for a coding agent once. It holds on every harness."""
