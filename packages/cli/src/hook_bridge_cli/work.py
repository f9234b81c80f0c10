"""The `work` group."""

import click

from hook_bridge_cli.lazy import LazyGroup

COMMANDS = {
    "list": ("work_list:list_steps", "Show recent steps, and why a call was denied."),
    "run": ("work_run:run", "Run a command as a step."),
    "audit": ("work_audit:audit", "Find entry points that do not register their work."),
    "export": ("work_export:export", "Send ended work to an OpenTelemetry endpoint."),
    "prune": ("work_prune:prune", "Delete old records."),
}


@click.group(cls=LazyGroup, table=COMMANDS)
def work() -> None:
    """The ledger: what agents, and a project's own commands, are doing."""
