"""The command's entry point. A subcommand is imported only when it is run."""

import click

from hook_bridge_cli._generated.version import CONTRACT_VERSION
from hook_bridge_cli.lazy import LazyGroup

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
    "work": ("work:work", "See and keep the ledger of what agents and commands do."),
    "panel": ("panel:panel", "Watch that work live, in a browser."),
}


@click.group(
    cls=LazyGroup, table=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(CONTRACT_VERSION, message="%(version)s")
def main() -> None:
    """Write a hook for a coding agent once. It holds on every harness."""
