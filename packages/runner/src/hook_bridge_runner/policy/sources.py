"""The registries that make up a policy, and how far the modes of each one reach."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from hook_bridge_runner.event.modes import Modes
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.policy.settings import Settings
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.extending import Pack, Packs

# With no mode a rule denies or asks as it was written, so `ask` can only be as hard or softer.
_STRICTEST_FIRST = ("deny", None, "ask", "observe", "off")


class Source:
    """A registry, or one of its packs."""

    def __init__(
        self, values: Json, root: str, extends: Sequence["Source"], pack: Pack | None = None
    ) -> None:
        self.values, self.root, self.extends, self.pack = values, root, extends, pack
        self.settings = Settings(registry.settings(values))
        self.reach: set[Source] = {self}.union(*(each.reach for each in extends))
        """The sources whose guards, rules and hooks this one's modes and options govern."""

    @cached_property
    def modes(self) -> Modes:
        return Modes(self.settings.modes)

    def names_of(self, command: str) -> tuple[str, ...]:
        """A pack's hook also has a name such as `policy:hooks/lint.py`, which no other shares."""
        names = hook_rules.names_of(command, self.root)
        return (*names, f"{self.pack.pin.name}:{names[0]}") if self.pack else names


def sources_of(values: Json, root: str, packs: Packs) -> list[Source]:
    """Each source comes after those that it extends, so the registry itself is the last."""
    made: dict[Pack, Source] = {}
    for pack in packs.all:
        made[pack] = Source(pack.values, pack.cached.files, [made[e] for e in pack.extends], pack)
    return [*made.values(), Source(values, root, [made[each] for each in packs.direct])]


class LayeredModes(Modes):
    """The modes of a hook in a policy with packs.

    Any key of a registry beats the keys of the packs that it extends. Where packs that stand side
    by side bring the same rule, the strictest counts, so that none can loosen another.
    """

    def __init__(
        self,
        top: Source,
        paused: Sequence[str],
        owners_of: Callable[[str | None], Collection[Source]],
    ) -> None:
        """`owners_of` gives the sources that declare a rule, or with None the hook itself."""
        super().__init__(top.settings.modes, paused)
        self._top, self._owners_of = top, owners_of

    def of(self, hook: Sequence[str], rule: str | None = None) -> str | None:
        owners = self._owners_of(rule)
        known: dict[Source, str | None] = {}

        def inherited(source: Source) -> str | None:
            below = [each for each in source.extends if not each.reach.isdisjoint(owners)]
            for each in below:
                if each not in known:
                    known[each] = each.modes.of(hook, rule) or inherited(each)
            return min((known[each] for each in below), key=_STRICTEST_FIRST.index, default=None)

        return super().of(hook, rule) or inherited(self._top)
