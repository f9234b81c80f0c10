"""`init`, `import`, `install` and `uninstall`."""

import click

import hook_bridge_registry as registry
from hook_bridge_cli.registry_options import (
    managed_option,
    observe_option,
    print_hooks,
    scope_flag,
    split_agents,
    user_option,
)
from hook_bridge_cli.terminal import say
from hook_bridge_registry.model.grouping import listed

dry_run_option = click.option("--dry-run", is_flag=True, help="Show a diff, and write nothing.")


agents_option = click.option(
    "--agents", multiple=True, callback=split_agents, metavar="A,B", help="Harness ids."
)


@click.command()
@agents_option
@observe_option
@user_option
@managed_option
def protect(agents: list[str], observe: bool, user: bool, managed: bool) -> None:
    """Start a registry, turn on the default guards, and install them.

    Hooks that the harnesses already have are kept. Without --agents, the harnesses in use are
    detected. Running it again changes nothing.
    """
    imported, guards, plan = registry.protect(
        agents=agents, user=user, managed=managed, observe=observe
    )
    say(f"{imported.registry} is for {', '.join(imported.agents)}.")
    _print_imported([*imported.hooks, *plan.imported])
    if guards:
        say(f"{'Observing with' if observe else 'Turned on'} the guards {', '.join(guards)}.")
    _print_plan(plan, False, "Everything is already installed.")
    if guards:
        say(f"\n`hook-bridge rules{scope_flag(user, managed)}` lists what the guards stop.")
        say("`hook-bridge try --shell 'git push --force'` shows one at work, and runs nothing.")
    if plan.changes and plan.scope.is_project:
        say("Commit agnos.json, .agnos/ and the harnesses' files, and your team is guarded too.")
    _end_on_faults(plan)


@click.command()
@agents_option
@user_option
@managed_option
def init(agents: list[str], user: bool, managed: bool) -> None:
    """Start a registry, and import the hooks that its harnesses already have.

    Without --agents, the harnesses in use are detected.
    """
    result = registry.init(agents=agents, user=user, managed=managed)
    say(f"{result.registry} is for {', '.join(result.agents)}.")
    _print_imported(result.hooks)
    flag = scope_flag(user, managed)
    say(f"Next: `hook-bridge hooks add{flag} FILE`, then `hook-bridge install{flag}`.")


@click.command("import")
@user_option
def import_hooks(user: bool) -> None:
    """Declare the hooks that are in the harnesses' own files. They stay there as they are."""
    hooks = registry.import_hooks(user=user).hooks
    _print_imported(hooks)
    share = f"Run `hook-bridge install{scope_flag(user, False)}` to share them."
    say(share if hooks else "There is nothing new to import.")


@click.command()
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if an install is needed.")
@dry_run_option
@user_option
@managed_option
def install(check: bool, dry_run: bool, user: bool, managed: bool) -> None:
    """Give each harness the hooks of the registry."""
    plan = registry.install(user=user, managed=managed, dry_run=check or dry_run)
    _print_imported(plan.imported, "Would import" if check or dry_run else "Imported")
    if not check:
        _print_plan(plan, dry_run, "Everything is already installed.")
        _end_on_faults(plan)
        return
    _print_problems(plan)
    for change in plan.changes if not plan.is_up_to_date else ():
        say(f"out of date: {plan.scope.name(change.path)}")
    say(
        "Everything is installed."
        if plan.is_up_to_date
        else f"Run `hook-bridge install{plan.scope.flag}`."
    )
    _end_on_faults(plan)
    raise SystemExit(0 if plan.is_up_to_date else 1)


@click.command()
@dry_run_option
@user_option
@managed_option
def uninstall(dry_run: bool, user: bool, managed: bool) -> None:
    """Take out all that install put in. The registry and adopted hooks stay."""
    plan = registry.uninstall(user=user, managed=managed, dry_run=dry_run)
    _print_plan(plan, dry_run, "Nothing is installed.")
    if plan.changes and not dry_run and (scope := plan.scope).registry.exists():
        say(
            f"{scope.name(scope.registry)} stays, so `hook-bridge install{scope.flag}` undoes this."
        )
        if scope.is_project:
            say("If you commit this, your team loses the hooks too.")


def _print_imported(hooks: list[registry.Declaration], verb: str = "Imported") -> None:
    if hooks:
        say(f"{verb} {len(hooks)} hook{'s' * (len(hooks) > 1)}:")
        print_hooks(hooks)


def _print_problems(plan: registry.Plan) -> None:
    for line in (*plan.grouped_warnings, *plan.conflicts):
        say(f"warning: {line}", colour="yellow", err=True)


def _end_on_faults(plan: registry.Plan) -> None:
    for each in plan.faults:
        say(f"fault: {each.remark} {each.fix}", colour="red", err=True)
    if plan.faults:
        raise SystemExit(1)


def _print_plan(plan: registry.Plan, dry_run: bool, if_none: str) -> None:
    changes = [*plan.changes, *plan.local_changes]
    for change in changes:
        name = plan.scope.name(change.path)
        if dry_run:
            say(change.diff(name))
        elif ".git" not in change.path.parts:
            say(f"{'removed' if change.after is None else 'wrote'} {name}")
    for backup in () if dry_run else plan.backups:
        say(f"kept your entries as they were in {backup.path}")
    _print_problems(plan)
    if not changes and not plan.conflicts:
        say(if_none)
    if plan.next_steps and not dry_run:
        say("\nStill to do, and `hook-bridge doctor` checks it:")
        whose: dict[str, list[str]] = {}
        for title, _, step in (each.partition(": ") for each in plan.next_steps):
            whose.setdefault(step, []).append(title)
        for step, titles in whose.items():
            say(f"- {listed(titles)}: {step}")
