"""The policy of a registry and its packs: their guards, rules and modes. It loads no SDK."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import hook_bridge_guards
from hook_bridge_runner.event.modes import Modes
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy.sources import LayeredModes, Source, sources_of
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.extending import Packs, Trouble
from hook_bridge_runner.system import folders

if TYPE_CHECKING:
    from hook_bridge_runner.packs.fetching import Fetcher

UNWATCHED = "unwatched"
"""The name by which a mode or a pause finds the objection to a tool that no hook could watch."""


class Policy:
    def __init__(
        self, values: Json, root: str, paused: Sequence[str] = (), fetcher: "Fetcher | None" = None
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

    @cached_property
    def is_tuned(self) -> bool:
        """Whether any pause, mode or option is set."""
        return bool(self.paused) or any(e.modes or e.settings.options for e in self.sources)

    def governing(self, *owners: Source) -> list[Source]:
        """The sources whose options reach these, with the one that has the last word last."""
        return [each for each in self.sources if not each.reach.isdisjoint(owners)]
