"""The policy of one registry: the hooks that judge an event, each with its modes and options."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property

import hook_bridge_guards
from hook_bridge_runner._generated.guards import FILTERS
from hook_bridge_runner.event import matchers
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.event.modes import Modes
from hook_bridge_runner.execution.declared_hook import TEAM_RULES, DeclaredHook
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.policy.settings import Settings
from hook_bridge_runner.project import registry


class Policy:
    def __init__(self, values: Json, root: str, paused: Sequence[str] = ()) -> None:
        """`values` is a valid registry, `root` is its folder, and `paused` is the user's pauses."""
        self.values, self.root, self.paused = values, root, paused
        self.settings = Settings(registry.settings(values))

    @property
    def path(self) -> str:
        return os.path.join(self.root, registry.NAME)

    @cached_property
    def modes(self) -> Modes:
        return Modes(self.settings.modes, self.paused)

    def hooks_for(self, firing: Firing) -> list[DeclaredHook]:
        """The guards, the team's rules and then the declared hooks, but for those that are off."""
        event, names = firing.ctx.event, matchers.names_of(firing)
        hooks = [self._guard(each) for each in registry.guards_on(self.values, event)]
        if event == "tool.before" and (rules := self.settings.rules):
            # This hook has no name that a mode could use, but `*` must reach its failure.
            hook = DeclaredHook(TEAM_RULES, is_guard=True, names=("",))
            hooks.append(hook._replace(modes=self.modes, options={"rules": rules}))
        declared = (
            (command, handler.get("timeout"), handler.get("onError"), handler.get("filter"))
            for command, (_, matcher, handler, _) in registry.bridge_hooks(
                self.values, self.root, event
            )
            if registry.goes_to(handler, firing.adapter.id)
            if names is None or matchers.matches(matcher, names)
        )
        hooks += [self.declared(*each) for each in dict.fromkeys(declared)]
        return [each for each in hooks if not self._is_off(each)] if self.modes else hooks

    def declared(
        self,
        command: str,
        timeout: float | None = None,
        on_error: str | None = None,
        is_filter: bool | None = None,
    ) -> DeclaredHook:
        """A bridge hook of this registry, with its modes and options."""
        hook = DeclaredHook(command, timeout, on_error or "deny", self.root, None, bool(is_filter))
        is_tuned = self.modes or self.settings.options  # finding the names takes a look at the disk
        names = hook_rules.names_of(command, self.root) if is_tuned else ()
        options = next(filter(None, map(self.settings.options.get, names)), None)
        return hook._replace(names=names, modes=self.modes, options=options)

    def _guard(self, guard: str) -> DeclaredHook:
        options = self.settings.guard_options(guard)
        if guard == "hooks":
            options = options | {"declared": [*options.get("declared", ()), *self._own_files()]}
        hook = DeclaredHook(guard, is_filter=guard in FILTERS, is_guard=True)
        return hook._replace(names=(guard,), modes=self.modes, options=options)

    def _own_files(self) -> Iterator[str]:
        """The registry, and the files that its hooks' commands name."""
        yield self.path
        commands = {each.handler.get("command") or "" for each in registry.listed(self.values)}
        for command in sorted(commands):
            yield from hook_rules.files_of(command, self.root)

    def _is_off(self, hook: DeclaredHook) -> bool:
        """Whether the hook is off, and no mode turns one of its rules on again."""
        if self.modes.of(hook.names) != "off":
            return False
        if hook.is_guard and hook.command == TEAM_RULES:
            rules = [each["id"] for each in self.settings.rules]
        elif hook.is_guard:
            rules = [each.id for each in hook_bridge_guards.load(hook.command).rules]
        else:
            rules = hook_rules.rules_of(hook.command, self.root).ids
        return all(self.modes.of(hook.names, each) == "off" for each in rules)
