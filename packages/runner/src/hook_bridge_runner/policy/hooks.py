"""Picks the hooks of a policy for one event, and gives each its modes and options."""

import os
from collections.abc import Iterator, Sequence

from hook_bridge_runner._generated.events import REGISTRY_KEYS
from hook_bridge_runner._generated.guard_catalogue import RULES
from hook_bridge_runner._generated.guards import FILTERS, GUARD_EVENTS
from hook_bridge_runner.event import matchers
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.declared_hook import TEAM_RULES, DeclaredHook
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules, missing_packs, unwatched
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.policy.sources import LayeredModes, Source
from hook_bridge_runner.project import registry


class PolicyHooks:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def for_firing(self, firing: Firing) -> list[DeclaredHook]:
        """The guards, the team's rules and then the declared hooks, but for those that are off."""
        if self._policy.packs.troubles and (stand_in := self._stand_in(firing)):
            return [stand_in]
        hooks = self._matching(firing, names := matchers.names_of(firing))
        if names and (why := firing.adapter.unwatched_tools.get(names[0])):
            is_needed = firing.ctx.event == "tool.before" and self._gates_tools(firing)
            hooks += [unwatched.stand_in(why, self._policy.modes)] * is_needed
        return hooks

    def _gates_tools(self, firing: Firing) -> bool:
        """Whether a hook or a native script could stop some tool call, whichever its matcher."""
        key, harness = REGISTRY_KEYS["tool.before"], firing.adapter.id
        handlers = (e.handler for s in self._policy.sources for e in registry.listed(s.values, key))
        if any(
            e.get("protocol") != registry.BRIDGE and registry.goes_to(e, harness) for e in handlers
        ):
            return True
        return self.could_enforce(firing)

    def could_enforce(self, firing: Firing) -> bool:
        """Whether the answer of some bridge hook to this event could count, whatever the call.

        After a tool, only a filter's does: no other hook is trusted to withhold the output.
        """
        if self._policy.packs.troubles:
            return True
        hooks = self._matching(firing, None)
        hooks = hooks if firing.event.gate else [each for each in hooks if each.is_filter]
        modes = {mode for each in self._policy.sources for mode in each.settings.modes.values()}
        may_single_out_a_rule = not modes.isdisjoint(("deny", "ask"))
        return any(may_single_out_a_rule or e.modes.of(e.names) != "observe" for e in hooks)

    def _matching(self, firing: Firing, names: list[str] | None) -> list[DeclaredHook]:
        """With no `names`, every matcher matches."""
        event = firing.ctx.event
        hooks = list(self._guards_on(event, firing.ctx.project_dir))
        if event == "tool.before":
            hooks += self._team_rules()
        for source in self._policy.sources:
            listed = registry.bridge_hooks(source.values, source.root, event)
            declared = (
                (command, handler.get("timeout"), handler.get("onError"), handler.get("filter"))
                for command, (_, matcher, handler, _) in listed
                if registry.goes_to(handler, firing.adapter.id)
                if names is None or matchers.matches(matcher, names)
            )
            hooks += [self.declared(*each, source=source) for each in dict.fromkeys(declared)]
        if self._policy.is_managed:
            hooks = [each._replace(is_managed=True) for each in hooks]
        return (
            [each for each in hooks if not self._is_off(each)] if self._policy.is_tuned else hooks
        )

    def declared(
        self,
        command: str,
        timeout: float | None = None,
        on_error: str | None = None,
        is_filter: bool | None = None,
        *,
        source: Source | None = None,
    ) -> DeclaredHook:
        """A bridge hook of this registry or of a pack, with its modes and options."""
        source = source or self._policy.own
        hook = DeclaredHook(
            command, timeout, on_error or "deny", source.root, None, bool(is_filter)
        )
        if not self._policy.is_tuned:  # finding the names takes a look at the disk
            return hook._replace(modes=self._policy.modes)
        names, options = source.names_of(command), Json()
        for each in self._policy.governing(source):
            for name in reversed(names):
                options |= each.settings.options.get(name, {})
        return hook._replace(
            names=names, modes=self._policy.modes_for(source), options=options or None
        )

    def _stand_in(self, firing: Firing) -> DeclaredHook | None:
        if not (troubles := self._policy.troubles):
            return None
        has_filter = registry.has_hooks(
            self._policy.values, self._policy.root, "tool.after", firing.adapter.id
        )
        return missing_packs.stand_in(
            troubles, firing, flag=self._policy.flag, has_filter=has_filter
        )

    def _guards_on(self, event: str, project: str) -> Iterator[DeclaredHook]:
        owners: dict[str, list[Source]] = {}
        for source in self._policy.sources:
            for guard in registry.guards_on(source.values, event):
                owners.setdefault(guard, []).append(source)
        return (self._guard(each, owners[each], project) for each in GUARD_EVENTS if each in owners)

    def _guard(self, guard: str, owners: list[Source], project: str) -> DeclaredHook:
        options = Json()
        for each in self._policy.governing(*owners):
            options |= each.settings.guard_options(guard)
        if guard == "hooks":
            options["declared"] = [*options.get("declared", ()), *self._own_files()]
        if guard == "format" and self._policy.root != os.path.realpath(project):
            options["projectPrograms"] = False  # or any clone could have its code run
        hook = DeclaredHook(guard, is_filter=guard in FILTERS, is_guard=True)
        return hook._replace(names=(guard,), modes=self._policy.modes_for(*owners), options=options)

    def _team_rules(self) -> Iterator[DeclaredHook]:
        """One hook for all rules. Only where two sources use one id is another hook needed."""
        batches: list[tuple[list[Json], dict[str | None, list[Source]]]] = []
        for source in self._policy.sources:
            if not (rules := source.settings.rules):
                continue
            owners: dict[str | None, list[Source]] = {each["id"]: [source] for each in rules}
            if not batches or not batches[-1][1].keys().isdisjoint(owners):
                batches.append(([], {None: [self._policy.own]}))
            batches[-1][0].extend(rules)
            batches[-1][1].update(owners)
        for rules, owners in batches:
            modes = self._policy.modes
            if self._policy.own.extends:
                modes = LayeredModes(self._policy.own, self._policy.paused, owners.__getitem__)
            # This hook has no name that a mode could use, but `*` must reach its failure.
            hook = DeclaredHook(TEAM_RULES, is_guard=True, names=("",))
            yield hook._replace(modes=modes, options={"rules": rules})

    def _own_files(self) -> Iterator[str]:
        """The registry, the files that its hooks' commands name, and what vouches for its packs."""
        yield self._policy.path
        commands = {
            each.handler.get("command") or "" for each in registry.listed(self._policy.values)
        }
        for command in sorted(commands):
            yield from hook_rules.files_of(command, self._policy.root)
        yield from (each.cached.seal for each in self._policy.packs.all)

    def _is_off(self, hook: DeclaredHook) -> bool:
        """Whether the hook is off, and no mode turns one of its rules on again."""
        if hook.modes.of(hook.names) != "off":
            return False
        if hook.is_guard and hook.command == TEAM_RULES:
            rules = [each["id"] for each in (hook.options or {})["rules"]]
        elif hook.is_guard:
            rules = [each.id for each in RULES[hook.command]]
        else:
            rules = hook_rules.rules_of(hook.command, hook.folder).ids
        return all(hook.modes.of(hook.names, each) == "off" for each in rules)


def hooks_of_all(policies: Sequence[Policy], firing: Firing) -> list[DeclaredHook]:
    return [hook for each in policies for hook in PolicyHooks(each).for_firing(firing)]
