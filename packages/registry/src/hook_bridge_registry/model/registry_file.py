"""Reads `agnos.json`, and edits the file without touching the rest of its text."""

import os
import posixpath
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import hook_bridge as sdk
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.json_text import Item, Node
from hook_bridge_registry.model import install_source
from hook_bridge_registry.model.declaration import BRIDGE, DEFAULT_PROTOCOL, Declaration
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.pins import Pin
from hook_bridge_runner.policy import review
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.policy.settings import Fault
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.extending import Pack, Packs, Trouble
from hook_bridge_runner.project.saved import Saved
from hook_bridge_runner.system import folders


class RegistryFile:
    def __init__(self, path: Path, *, create: bool = False, trust_saved: bool = False) -> None:
        """With `trust_saved`, the text that was last found valid is not validated again.

        The runner does the same. It spares a command that only reads the import of pydantic.
        """
        self.path = path
        self._before = atomic.read_text(path)
        if self._before is None and not create:
            flag = folders.flag_for(os.path.realpath(path.parent))
            raise RegistryError(f"There is no {path}. Start one with `hook-bridge init{flag}`.")
        text = "{}\n" if self._before is None else self._before
        # If a key stood twice, the hooks under the first would be lost without a message.
        self._document = atomic.parse_json(path, text, duplicate_keys=False)
        self._holders: dict[Declaration, list[tuple[Node, Item]]] = {}
        self._troubles: list[Trouble] = []
        saved, values = Saved(os.path.realpath(path.parent)), self._document.root.value
        is_saved = saved.text() == text.encode()
        if not (trust_saved and is_saved):
            self._validate()
        self.agents: list[str] = list(dict.fromkeys(values.get("agents", ())))
        self._record: bool | None = (registry.settings(values).get("work") or {}).get("record")
        self._read_hooks()
        if self._before is not None and not is_saved:
            saved.save(text.encode(), values)
        self._name_protocols()

    @property
    def hooks(self) -> list[Declaration]:
        return list(self._holders)

    @property
    def has_hooks_key(self) -> bool:
        return self._document.root.get("hooks") is not None

    def change(self) -> atomic.Change:
        return atomic.Change(self.path, self._before, str(self._document))

    def add_agents(self, agents: Iterable[str]) -> None:
        holder = self._container(self._document.root, "agents", [])
        new = [agent for agent in dict.fromkeys(agents) if agent not in self.agents]
        for agent in new:
            self._document.add(holder, agent)
        self.agents += new

    def events_in_use(self) -> list[str]:
        """The events that need an entry with no hook of ours: for the ledger, a guard or a pack."""
        sources, keys = self.policy.sources, {each.event for each in self.pack_hooks}
        return [
            name
            for name, event in sdk.EVENTS.items()
            if (self._record and event.installed == "when_recording")
            or any(registry.guards_on(each.values, name) for each in sources)
            or event.registry_key in keys
        ]

    def start_recording(self) -> None:
        """Turn the ledger on, unless the user has turned the ledger on or off already."""
        if self._record is None:
            self._set(self._setting("work", {}), "record", True)

    @property
    def policy(self) -> Policy:
        return Policy(self._document.root.value, os.path.realpath(self.path.parent))

    def fetch_packs(self, *, mend: bool = False) -> None:
        """Bring the pinned commits into the cache. `pack_faults` then says which are not there."""
        root, values = os.path.realpath(self.path.parent), self._document.root.value
        fetcher = None
        # Only the commands that mend the administrator's cache leave it readable by all.
        if registry.extends(values) and (mend or root != folders.MANAGED):
            from hook_bridge_runner.packs.fetching import Fetcher  # slow to import

            fetcher = Fetcher.for_command(mends=mend)
        self._troubles = Packs(values, root, fetcher).troubles

    @property
    def pack_hooks(self) -> list[Declaration]:
        return [
            Declaration(key, matcher, handler | _as_bridge(handler, pack), pack=pack)
            for pack in self.policy.packs.all
            for key, matcher, handler, _ in registry.listed(pack.values)
        ]

    def pack_faults(self, items: Container[int] | None = None) -> list[str]:
        """Why the last `fetch_packs` left a pack unusable, each with its line and its remedy.

        `items` limits that to some items of `extends`, by their indexes.
        """
        flag = self.policy.flag
        return [
            self._located(Fault(("hookBridge", "extends", each.item), each.describe(flag)))
            for each in self._troubles
            if items is None or each.item in items
        ]

    def pins(self) -> list[Pin]:
        """The items of `extends`, which may still lack a commit. Raises RegistryError."""
        given = registry.settings(self._document.root.value).get("extends", [])
        if not isinstance(given, list):
            fault = Fault(("hookBridge", "extends"), "it must be a list.")
            raise RegistryError(self._located(fault))
        pins = []
        for index, item in enumerate(given):
            try:
                pins.append(Pin.read_loosely(item))
            except PackError as error:
                fault = Fault(("hookBridge", "extends", index), f"it {error.cause}.")
                raise RegistryError(self._located(fault)) from None
        return pins

    def set_pin(self, index: int, pin: Pin) -> None:
        """Change an item of `extends`, or with the index after the last, add one."""
        holder = self._setting("extends", [])
        if index < len(holder.items):
            item = holder.items[index]
            self._document.assign(item, item.node.value | pin._asdict())
        else:
            self._document.add(holder, pin._asdict())

    def policy_faults(self) -> list[str]:
        """What is wrong with the guards, rules, modes and options, each with its line."""
        policy = self.policy
        faults = [*review.faults(policy), *install_source.faults(policy.settings.given)]
        return [self._located(each) for each in faults]

    def check_policy(self, *, mend_packs: bool = False) -> None:
        self.fetch_packs(mend=mend_packs)
        if faults := [*self.pack_faults(), *self.policy_faults()]:
            raise RegistryError("\n".join(faults))

    def add_guards(self, guards: Iterable[str]) -> list[str]:
        """Turn guards on. Returns those that were not on yet."""
        holder = self._setting("guards", [])
        new = [each for each in guards if each not in holder.value]
        for each in new:
            self._document.add(holder, each)
        return new

    def set_mode(self, key: str, mode: str) -> None:
        self._set(self._setting("modes", {}), key, mode)

    @property
    def schema(self) -> object:
        """What `$schema` names, if anything."""
        node = self._document.root.get("$schema")
        return node and node.value

    def name_schema(self, path: str) -> None:
        """Tell editors where the schema is, unless the file names one already."""
        if self.schema is None:
            self._set(self._document.root, "$schema", path)

    def add(self, declarations: Iterable[Declaration]) -> None:
        """Append hooks. Declarations that share a `group` object share a group in the file."""
        hooks = self._container(self._document.root, "hooks", {})
        groups: dict[tuple[str, int], list[Declaration]] = {}
        for each in declarations:
            groups.setdefault((each.event, id(each.group)), []).append(each)
        for first, *rest in groups.values():
            if hooks.text == "[":
                for each in (first, *rest):
                    self._document.add(hooks, each.as_json())
                continue
            matcher = {} if first.matcher is None else {"matcher": first.matcher}
            group = first.group | matcher | {"hooks": [each.handler for each in (first, *rest)]}
            self._document.add(self._container(hooks, first.event, []), group)
        self._validate()
        self._read_hooks()

    def declare(
        self, key: str, matcher: str | None, fields: Json, *, replacing: Declaration | None
    ) -> None:
        """Add a hook, or lay `fields` over those of the hook `replacing`.

        A `matcher` of None keeps the old matcher, and an empty one removes the old matcher.
        """
        handler = (replacing.handler if replacing else {}) | fields
        if replacing and fields.get("protocol", replacing.protocol) != replacing.protocol:
            handler.pop("nativeEvent", None)  # an event of the old protocol
        if fields.get("protocol") == DEFAULT_PROTOCOL:
            # The default is written only where the hook would otherwise be read as a bridge hook.
            unnamed = {name: value for name, value in handler.items() if name != "protocol"}
            if registry.bridge_command(unnamed, str(self.path.parent)) is None:
                handler = unnamed
        if replacing is None:
            self.add([Declaration(key, matcher or None, handler)])
        else:
            self._update(
                replacing, handler, replacing.matcher if matcher is None else matcher or None
            )

    def _update(self, declaration: Declaration, handler: Json, matcher: str | None) -> None:
        """Change a hook in place, unless a new matcher takes the hook out of a shared group."""
        *outer, (siblings, item) = self._holders[declaration]
        changed = Declaration(declaration.event, matcher, handler)
        if not outer:
            self._document.assign(item, changed.as_json())
        elif matcher == declaration.matcher:
            self._document.assign(item, handler)
        elif len(siblings.items) == 1:
            self._document.assign(item, handler)
            group = outer[-1][1]
            rest = {key: value for key, value in group.node.value.items() if key != "matcher"}
            self._document.assign(group, rest | ({} if matcher is None else {"matcher": matcher}))
        else:
            self.remove([declaration])
            self.add([changed])
        self._validate()
        self._read_hooks()

    def remove(self, declarations: Iterable[Declaration]) -> None:
        """Remove hooks, and any group or event that is then empty."""
        for each in declarations:
            for holder, item in reversed(self._holders.pop(each)):
                _take_out(holder, item)
                if holder.items:
                    break

    def remove_with_settings(self, declarations: Iterable[Declaration]) -> None:
        """Also remove the modes and options of only these hooks, which would now be faults."""
        were_idle = self._idle_keys()
        self.remove(declarations)
        for part, key in self._idle_keys() - were_idle:
            holder = self._setting(part, {})
            for item in [e for e in holder.items if posixpath.normpath(str(e.key)) == key]:
                _take_out(holder, item)

    def _idle_keys(self) -> set[tuple[str, str]]:
        policy = self.policy
        return set(review.idle_keys(policy, policy.own))

    def _located(self, fault: Fault) -> str:
        return f"{self.path}: {self._document.place(fault.place)}: {fault.cause}"

    def _container(self, parent: Node, key: str, empty: Any) -> Node:
        return parent.get(key) or self._document.add(parent, empty, key).node

    def _setting(self, key: str, empty: list[Any] | Json) -> Node:
        node = self._container(self._container(self._document.root, "hookBridge", {}), key, empty)
        if not isinstance(node.value, type(empty)):
            self.check_policy()
        return node

    def _set(self, parent: Node, key: str, value: object) -> None:
        if item := parent.item(key):
            self._document.assign(item, value)
        else:
            self._document.add(parent, value, key)

    def _validate(self) -> None:
        from hook_bridge_runner.project.validation import validate  # needs pydantic

        with self._locating_faults():
            validate(self._document.root.value)

    @contextmanager
    def _locating_faults(self) -> Iterator[None]:
        """Turn the runner's complaint about a value into an error that names the value's line."""
        try:
            yield
        except registry.InvalidRegistry as error:
            place = self._document.place(error.place)
            raise RegistryError(f"{self.path}: {place}: {error.cause}") from None

    def _name_protocols(self) -> None:
        """Write `protocol` into each bridge hook that has none, going by the runner's rule.

        Once the protocol is written, the hook denies if its file is lost, as every bridge hook
        does.
        """
        for hook in self.hooks:
            if hook.handler.get("protocol") is None and hook.command:
                command = registry.bridge_command(hook.handler, str(self.path.parent))
                if command:
                    hook.handler |= {"command": command, "protocol": BRIDGE}
                    item = self._holders[hook][-1][1]
                    self._document.assign(
                        item, item.node.value | {"command": command, "protocol": BRIDGE}
                    )

    def _read_hooks(self) -> None:
        self._holders = {}
        groups: dict[Item, Json] = {}
        root = self._document.root
        for key, matcher, handler, place in registry.listed(root.value):
            holders, node = [], root
            for step in place:
                item = node.items[step] if isinstance(step, int) else node.item(step)
                assert item is not None
                holders.append((node, item))
                node = item.node
            if len(holders) == 2:  # the flat shape
                handler = {k: v for k, v in handler.items() if k not in ("event", "matcher")}
                if (message := handler.pop("message", None)) is not None:
                    handler.setdefault("statusMessage", message)
                self._holders[Declaration(key, matcher, handler)] = holders[1:]
                continue
            _, event, group, _, itself = holders
            if group[1] not in groups:
                fields = (
                    each for each in group[1].node.items if each.key not in ("hooks", "matcher")
                )
                groups[group[1]] = {str(each.key): each.node.value for each in fields}
            self._holders[Declaration(key, matcher, handler, groups[group[1]])] = [
                event,
                group,
                itself,
            ]


def _take_out(holder: Node, item: Item) -> None:
    holder.remove(item)
    if not holder.items and not holder.closing.strip():
        holder.closing = ""


def _as_bridge(handler: Json, pack: Pack) -> Json:
    """A pack has only bridge hooks, but need not name their protocol."""
    return {"protocol": BRIDGE, "command": registry.bridge_command(handler, pack.cached.files)}
