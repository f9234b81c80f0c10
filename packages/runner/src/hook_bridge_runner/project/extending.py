"""Follows a registry's `extends` to all its packs, and to theirs."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from hook_bridge_runner._generated.events import REGISTRY_KEYS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.packs import urls
from hook_bridge_runner.packs.cache import Cached
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.pins import Pin
from hook_bridge_runner.project import registry
from hook_bridge_runner.system import folders

if TYPE_CHECKING:
    from hook_bridge_runner.packs.fetching import Fetcher

MOST_PACKS = 100
_IN_THE_PACK = "Mend that in the pack, then run `hook-bridge update{user}`."


@dataclass(eq=False)
class Pack:
    """A pack whose files are in the cache, unchanged."""

    pin: Pin
    cached: Cached
    values: Json
    item: int
    """The index of the item of the registry's own `extends` that leads to this pack."""
    extends: list["Pack"] = field(default_factory=list)


class Trouble(NamedTuple):
    """A pack that cannot be used."""

    id: str
    """The name by which a person can pause it."""
    item: int
    cause: str
    remedy: str

    def describe(self, flag: str = "") -> str:
        """`flag` is what a command needs to work on the pack's registry."""
        return f"{self.cause}. {self.remedy.replace('{user}', flag)}".rstrip()


class Packs:
    """The packs of one registry. Each applies once, at the pin that is nearest to the registry."""

    def __init__(self, values: Json, root: str, fetcher: "Fetcher | None" = None) -> None:
        """With no `fetcher`, only the cache is read."""
        self.direct: list[Pack] = []
        self.all: list[Pack] = []
        """Each pack comes after those that it extends."""
        self.troubles: list[Trouble] = []
        self.overruled: list[tuple[Pin, Pin]] = []
        """Each pin that lost to another of the same pack, with that other pin."""
        self._root, self._fetcher = root, fetcher
        if registry.extends(values):
            with folders.cache_for(root):
                self._gather(values)
            for each in self.direct:
                self._put_in_order([each])

    def _gather(self, values: Json) -> None:
        seen: dict[str, Pack | None] = {}
        waiting = deque(self._pins_of(values, None))
        while waiting:
            pin, index, parent = waiting.popleft()
            key = urls.identity(urls.for_git(pin.url, self._root))
            if key not in seen:
                if len(seen) == MOST_PACKS:
                    self._note(pin, index, PackError(f"is past the limit of {MOST_PACKS} packs"))
                    return
                seen[key] = new = self._load(pin, index)
                waiting += self._pins_of(new.values, new) if new else ()
            siblings = parent.extends if parent else self.direct
            if pack := seen[key]:
                siblings += [pack] * (pack not in siblings)
                self.overruled += [(pin, pack.pin)] * (pin.commit != pack.pin.commit)

    def _pins_of(self, values: Json, parent: Pack | None) -> Iterator[tuple[Pin, int, Pack | None]]:
        for position, item in enumerate(registry.extends(values)):
            index = parent.item if parent else position
            try:
                if not isinstance(registry.settings(values)["extends"], list):
                    raise PackError("is not in a list, which `extends` must be")
                pin = Pin.read(item)
            except PackError as error:
                cause = f"item {position + 1} of `extends` {error.cause}"
                if parent:
                    self._note(parent.pin, index, PackError(f"is faulty: {cause}", _IN_THE_PACK))
                else:
                    remedy = error.remedy or f"Mend it in {registry.NAME}."
                    self.troubles.append(Trouble(f"pack:{position + 1}", index, cause, remedy))
                continue
            yield pin.under(parent.pin if parent else None), index, parent

    def _load(self, pin: Pin, index: int) -> Pack | None:
        cached = Cached.of(pin)
        try:
            if self._fetcher:
                self._fetcher.ensure(cached, pin, urls.for_git(pin.url, self._root), _check)
            elif not cached.is_there():
                raise PackError("is not fetched yet", "`hook-bridge install{user}` fetches it.")
            return Pack(pin, cached, _read(cached.files), index)
        except PackError as error:
            self._note(pin, index, error)
            return None

    def _put_in_order(self, path: list[Pack]) -> None:
        """Add the last pack of `path` to `all`, and cut any link that leads back into `path`."""
        if (pack := path[-1]) in self.all:
            return
        for each in list(pack.extends):
            if each in path:
                pack.extends.remove(each)
                cycle = " extends ".join(e.pin.name for e in [*path[path.index(each) :], each])
                error = PackError(f"is in a cycle: {cycle}", _IN_THE_PACK)
                self._note(pack.pin, pack.item, error)
            else:
                self._put_in_order([*path, each])
        self.all.append(pack)

    def _note(self, pin: Pin, index: int, error: PackError) -> None:
        cause = f"the pack {pin} {error.cause}"
        self.troubles.append(Trouble(f"pack:{pin.name}", index, cause, error.remedy))


def _read(folder: str) -> Json:
    try:
        if (text := registry.read_bytes(folder)) is None:
            raise PackError(f"has no {registry.NAME} at its top")
        return registry.parse(text)
    except registry.InvalidRegistry as error:
        raise _unreadable(error) from None


def _check(folder: str) -> None:
    """Keep out of the cache a pack that would not wholly apply. So no event need validate one."""
    from hook_bridge_runner.project.validation import validate  # few events need this

    try:
        validate(values := _read(folder))
    except registry.InvalidRegistry as error:
        raise _unreadable(error) from None
    for key, _, handler, _ in registry.listed(values):
        hook = f"{handler.get('command') or handler['type']!r:.80} on {key:.40}"
        if not registry.bridge_command(handler, folder):
            cause = f"declares the native script {hook}, and a pack can hold only bridge hooks"
            raise PackError(cause, "Make it a bridge hook, or declare it in the project itself.")
        if key not in REGISTRY_KEYS.values():
            raise PackError(f"declares {hook}, and the Contract has no such event", _IN_THE_PACK)


def _unreadable(error: registry.InvalidRegistry) -> PackError:
    return PackError(f"has an {registry.NAME} that cannot be read: {error}", _IN_THE_PACK)
