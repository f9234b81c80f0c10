"""The command's entry point. A subcommand is imported only when it is run."""

import atexit
import gc
import sys
from typing import Any

import click

from hook_bridge_cli._generated.version import CONTRACT_VERSION
from hook_bridge_cli.lazy import LazyGroup
from hook_bridge_cli.terminal import Failure
from hook_bridge_runner import collect_garbage_seldom
from hook_bridge_runner.system import windows_process

# By name: where it is defined, and its line in `--help`.
COMMANDS = {
    "protect": ("installing:protect", "Guard this project with the ready guards."),
    "rules": ("rules:rules", "List each rule and hook, with its mode."),
    "try": ("try_hook:try_hook", "Try the policy or a hook, and see what each harness would do."),
    "approve": ("approve:approve", "Let one held call through."),
    "pause": ("pausing:pause", "Turn a rule off for you, here, for a while."),
    "resume": ("pausing:resume", "End your pauses."),
    "extend": ("packs:extend", "Add a pack: a policy that is shared through git."),
    "update": ("packs:update", "Move the packs' pins, and show what changed."),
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


# The errors whose text is meant for the user, each with the module that defines it.
_EXPECTED_ERRORS = {
    "hook_bridge.errors": "BoundaryError",
    "hook_bridge_registry.errors": "RegistryError",
    "hook_bridge_work.errors": "WorkError",
}


class _Main(LazyGroup):
    def main(self, *args: Any, **options: Any) -> Any:
        windows_process.prepare()
        collect_garbage_seldom()
        atexit.register(gc.freeze)  # Python would search for garbage once more on its way out
        # On Windows click would expand the `*`, `~` and variables in a command that we are given.
        return super().main(*args, windows_expand_args=False, **options)

    def invoke(self, ctx: click.Context) -> object:
        """Run a subcommand. This is the one place that turns our errors into exit code 1."""
        try:
            return super().invoke(ctx)
        except Exception as error:
            # Importing those modules would be slow, and only one that is loaded can have raised.
            loaded = (getattr(sys.modules.get(m), name, ()) for m, name in _EXPECTED_ERRORS.items())
            if isinstance(error, tuple(loaded)):
                raise Failure(error) from None
            raise


@click.group(cls=_Main, table=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(CONTRACT_VERSION, message="%(version)s")
def main() -> None:
    """Write a hook for a coding agent once. It holds on every harness."""
