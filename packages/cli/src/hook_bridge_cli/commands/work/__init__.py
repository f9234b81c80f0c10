"""`hook-bridge work`, the group of the ledger's commands."""

import click

from hook_bridge_cli.lazy import LazyGroup

COMMANDS = {
    "list": ("work.listing:list_steps", "Show recent steps, and why a call was denied."),
    "show": ("work.show:show", "Show one step in full, or a session's changed files."),
    "stats": ("work.stats:stats", "Say what happened this week, and which rules fire."),
    "run": ("work.run:run", "Run a command as a step."),
    "audit": ("work.audit:audit", "Find entry points that do not register their work."),
    "export": ("work.export:export", "Send ended work to an OpenTelemetry endpoint."),
    "prune": ("work.prune:prune", "Delete old records."),
}


@click.group(cls=LazyGroup, table=COMMANDS)
def work() -> None:
    """The ledger: what agents, and a project's own commands, are doing."""
