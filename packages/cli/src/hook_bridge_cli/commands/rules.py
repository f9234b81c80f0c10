"""`hook-bridge rules`, which lists all that can stop an agent here."""

import click

import hook_bridge_registry as registry
from hook_bridge_cli.registry_options import managed_option, user_option
from hook_bridge_cli.terminal import json_option, print_json, say
from hook_bridge_runner.policy.review import listing

_WIDEST = 32


@click.command()
@json_option
@user_option
@managed_option
def rules(as_json: bool, user: bool, managed: bool) -> None:
    """List each rule and hook, with its source, its mode and what it stops.

    The list has the project's registry, your own and the administrator's. To tune a line, put its
    id under `modes` in agnos.json.
    """
    policies = {policy.path: policy for policy in registry.policies(user=user, managed=managed)}
    listed = {path: listing(policy) for path, policy in policies.items()}
    if as_json:
        print_json([row._asdict() | {"registry": path} for path in listed for row in listed[path]])
        return
    for path, rows in listed.items():
        say(path + " (managed)" * policies[path].is_managed, colour="cyan")
        for pin in (each.pin for each in policies[path].packs.all):
            say(f"  extends ({pin.name}) {pin}, at {pin.commit:.12}", colour="cyan")
        if not rows:
            command = f"hook-bridge protect{policies[path].flag}"
            say(f"  It has no guard, rule or hook. `{command}` adds the ready guards.")
        id_width = min(_WIDEST, max((len(row.id) for row in rows), default=0))
        sources = [row.source + f" ({', '.join(row.packs)})" * bool(row.packs) for row in rows]
        source_width = min(_WIDEST, max(map(len, sources), default=0))
        for row, source in zip(rows, sources, strict=True):
            line = f"  {row.id:<{id_width}}  {row.mode:<7}  {source:<{source_width}}  {row.stops}"
            say(line.replace("\n", "\\n"))
