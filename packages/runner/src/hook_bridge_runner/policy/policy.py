"""The policy of a registry and its packs: the hooks for an event, with their modes and options."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property

import hook_bridge_guards
from hook_bridge_runner._generated.events import REGISTRY_KEYS
from hook_bridge_runner._generated.guards import FILTERS, GUARD_EVENTS
from hook_bridge_runner.event import matchers
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.event.modes import Modes
from hook_bridge_runner.execution.declared_hook import TEAM_RULES, DeclaredHook
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.packs.fetching import Fetcher
from hook_bridge_runner.policy import hook_rules, missing_packs, unwatched
from hook_bridge_runner.policy.sources import LayeredModes, Source, sources_of
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.extending import Packs, Trouble
from hook_bridge_runner.system import folders


class Policy:
    def __init__(
        self, values: Json, root: str, paused: Sequence[str] = (), fetcher: Fetcher | None = None
    ) -> None:
        """`values` is a valid registry, `root` is its folder, and `paused` is the user's pauses.

        With no `fetcher`, packs come only from the cache.
        """
        self.values, self.root, self.is_managed = values, root, root == folders.MANAGED
        self.paused = () if self.is_managed else paused
        self.packs = Packs(values, root, fetcher)
        self.sources = sources_of(values, root, self.packs)
        self.own = self.sources[-1]
        self.settings = self.own.settings

    @property
    def path(self) -> str:
        return os.path.join(self.root, registry.NAME)

    @property
    def flag(self) -> str:
        return folders.flag_for(self.root)

    @cached_property
    def modes(self) -> Modes:
        """The registry's own modes, without those of its packs."""
        return Modes(self.settings.modes, self.paused)

    @property
    def troubles(self) -> list[Trouble]:
        """The packs that cannot be used, but for those that the user has paused."""
        return [each for each in self.packs.troubles if not self.modes.is_paused([each.id])]

    @cached_property
    def guards(self) -> dict[str, list[Source]]:
        """The ready guards that are on, each with the sources that name it."""
        named = {
            guard: [each for each in self.sources if guard in each.settings.guards]
            for guard in hook_bridge_guards.IDS
        }
        return {guard: owners for guard, owners in named.items() if owners}

    def modes_for(self, *owners: Source) -> Modes:
        """The modes that govern what these sources declare."""
        if owners == (self.own,):
            return self.modes
        return LayeredModes(self.own, self.paused, lambda _: owners)

    def hooks_for(self, firing: Firing) -> list[DeclaredHook]:
        """The guards, the team's rules and then the declared hooks, but for those that are off."""
        if self.packs.troubles and (stand_in := self._stand_in(firing)):
            return [stand_in]
        hooks = self._matching(firing, names := matchers.names_of(firing))
        if names and (why := firing.adapter.unwatched_tools.get(names[0])):
            is_needed = firing.ctx.event == "tool.before" and self._gates_tools(firing)
            hooks += [unwatched.stand_in(why, self.modes)] * is_needed
        return hooks

    def _gates_tools(self, firing: Firing) -> bool:
        """Whether a hook or a native script could stop some tool call, whichever its matcher."""
        key, harness = REGISTRY_KEYS["tool.before"], firing.adapter.id
        handlers = (e.handler for s in self.sources for e in registry.listed(s.values, key))
        if any(
            e.get("protocol") != registry.BRIDGE and registry.goes_to(e, harness) for e in handlers
        ):
            return True
        return self.could_enforce(firing)

    def could_enforce(self, firing: Firing) -> bool:
        """Whether the answer of some bridge hook to this event could count, whatever the call.

        After a tool, only a filter's does: no other hook is trusted to withhold the output.
        """
        if self.packs.troubles:
            return True
        hooks = self._matching(firing, None)
        hooks = hooks if firing.event.gate else [each for each in hooks if each.is_filter]
        modes = {mode for each in self.sources for mode in each.settings.modes.values()}
        may_single_out_a_rule = not modes.isdisjoint(("deny", "ask"))
        return any(may_single_out_a_rule or e.modes.of(e.names) != "observe" for e in hooks)

    def _matching(self, firing: Firing, names: list[str] | None) -> list[DeclaredHook]:
        """With no `names`, every matcher matches."""
        event = firing.ctx.event
        hooks = list(self._guards_on(event, firing.ctx.project_dir))
        if event == "tool.before":
            hooks += self._team_rules()
        for source in self.sources:
            listed = registry.bridge_hooks(source.values, source.root, event)
            declared = (
                (command, handler.get("timeout"), handler.get("onError"), handler.get("filter"))
                for command, (_, matcher, handler, _) in listed
                if registry.goes_to(handler, firing.adapter.id)
                if names is None or matchers.matches(matcher, names)
            )
            hooks += [self.declared(*each, source=source) for each in dict.fromkeys(declared)]
        if self.is_managed:
            hooks = [each._replace(is_managed=True) for each in hooks]
        return [each for each in hooks if not self._is_off(each)] if self._is_tuned else hooks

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
        source = source or self.own
        hook = DeclaredHook(
            command, timeout, on_error or "deny", source.root, None, bool(is_filter)
        )
        if not self._is_tuned:  # finding the names takes a look at the disk
            return hook._replace(modes=self.modes)
        names, options = source.names_of(command), Json()
        for each in self._governing(source):
            for name in reversed(names):
                options |= each.settings.options.get(name, {})
        return hook._replace(names=names, modes=self.modes_for(source), options=options or None)

    @cached_property
    def _is_tuned(self) -> bool:
        return bool(self.paused) or any(e.modes or e.settings.options for e in self.sources)

    def _governing(self, *owners: Source) -> list[Source]:
        """The sources whose options reach these, with the one that has the last word last."""
        return [each for each in self.sources if not each.reach.isdisjoint(owners)]

    def _stand_in(self, firing: Firing) -> DeclaredHook | None:
        if not (troubles := self.troubles):
            return None
        has_filter = registry.has_hooks(self.values, self.root, "tool.after", firing.adapter.id)
        return missing_packs.stand_in(troubles, firing, flag=self.flag, has_filter=has_filter)

    def _guards_on(self, event: str, project: str) -> Iterator[DeclaredHook]:
        owners: dict[str, list[Source]] = {}
        for source in self.sources:
            for guard in registry.guards_on(source.values, event):
                owners.setdefault(guard, []).append(source)
        return (self._guard(each, owners[each], project) for each in GUARD_EVENTS if each in owners)

    def _guard(self, guard: str, owners: list[Source], project: str) -> DeclaredHook:
        options = Json()
        for each in self._governing(*owners):
            options |= each.settings.guard_options(guard)
        if guard == "hooks":
            options["declared"] = [*options.get("declared", ()), *self._own_files()]
        if guard == "format" and self.root != os.path.realpath(project):
            options["projectPrograms"] = False  # or any clone could have its code run
        hook = DeclaredHook(guard, is_filter=guard in FILTERS, is_guard=True)
        return hook._replace(names=(guard,), modes=self.modes_for(*owners), options=options)

    def _team_rules(self) -> Iterator[DeclaredHook]:
        """One hook for all rules. Only where two sources use one id is another hook needed."""
        batches: list[tuple[list[Json], dict[str | None, list[Source]]]] = []
        for source in self.sources:
            if not (rules := source.settings.rules):
                continue
            owners: dict[str | None, list[Source]] = {each["id"]: [source] for each in rules}
            if not batches or not batches[-1][1].keys().isdisjoint(owners):
                batches.append(([], {None: [self.own]}))
            batches[-1][0].extend(rules)
            batches[-1][1].update(owners)
        for rules, owners in batches:
            modes = self.modes
            if self.own.extends:
                modes = LayeredModes(self.own, self.paused, owners.__getitem__)
            # This hook has no name that a mode could use, but `*` must reach its failure.
            hook = DeclaredHook(TEAM_RULES, is_guard=True, names=("",))
            yield hook._replace(modes=modes, options={"rules": rules})

    def _own_files(self) -> Iterator[str]:
        """The registry, the files that its hooks' commands name, and what vouches for its packs."""
        yield self.path
        commands = {each.handler.get("command") or "" for each in registry.listed(self.values)}
        for command in sorted(commands):
            yield from hook_rules.files_of(command, self.root)
        yield from (each.cached.seal for each in self.packs.all)

    def _is_off(self, hook: DeclaredHook) -> bool:
        """Whether the hook is off, and no mode turns one of its rules on again."""
        if hook.modes.of(hook.names) != "off":
            return False
        if hook.is_guard and hook.command == TEAM_RULES:
            rules = [each["id"] for each in (hook.options or {})["rules"]]
        elif hook.is_guard:
            rules = [each.id for each in hook_bridge_guards.load(hook.command).rules]
        else:
            rules = hook_rules.rules_of(hook.command, hook.folder).ids
        return all(hook.modes.of(hook.names, each) == "off" for each in rules)
