"""`agnos.json`: reading it, and changing its hooks and nothing else."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from hook_bridge_registry import files
from hook_bridge_registry._generated.registry import FlatRegistry, NestedRegistry, Settings
from hook_bridge_registry.declaration import BRIDGE, Declaration
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.json_text import Item, Node
from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.links import Json
from hook_bridge_runner.matchers import matches_all

Place = Sequence[str | int]


class RegistryFile:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._before = files.read_text(path)
        if self._before is None and not create:
            raise RegistryError(f"There is no {path}. Start one with `hook-bridge init`.")
        text = "{}\n" if self._before is None else self._before
        # With a key twice, the hooks under the first would be lost without a word.
        self._document = files.parse_json(path, text, duplicate_keys=False)
        self._holders: dict[Declaration, list[tuple[Node, Item]]] = {}
        model = self._validate()
        self.agents = list(dict.fromkeys(model.agents))
        self.settings = model.hook_bridge or Settings()
        self._read_hooks()

    @property
    def hooks(self) -> list[Declaration]:
        return list(self._holders)

    @property
    def has_hooks_key(self) -> bool:
        return self._document.root.get("hooks") is not None

    def change(self) -> files.Change:
        return files.Change(self.path, self._before, str(self._document))

    def add_agents(self, agents: Iterable[str]) -> None:
        holder = self._container(self._document.root, "agents", [])
        new = [agent for agent in dict.fromkeys(agents) if agent not in self.agents]
        for agent in new:
            self._document.add(holder, agent)
        self.agents += new

    @property
    def is_recording(self) -> bool:
        return bool(self.settings.work and self.settings.work.record)

    def start_recording(self) -> None:
        """Unless the user has set that either way."""
        if self.settings.work is None or self.settings.work.record is None:
            ours = self._container(self._document.root, "hookBridge", {})
            work = self._container(ours, "work", {})
            if item := work.item("record"):
                self._document.assign(item, True)
            else:
                self._document.add(work, True, "record")

    def add(self, declarations: Iterable[Declaration]) -> None:
        """Append hooks. Those that share a group here share one in the file."""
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

    def update(self, declaration: Declaration, handler: Json, matcher: str | None) -> None:
        """Change a hook. It keeps its place, unless it must leave a group that it shares."""
        *outer, (siblings, item) = self._holders[declaration]
        changed = Declaration(declaration.event, matcher, handler)
        if not outer:
            self._document.assign(item, changed.as_json())
        elif matcher == declaration.matcher:
            self._document.assign(item, handler)
        elif len(siblings.items) == 1:
            self._document.assign(item, handler)
            group = outer[-1][1]
            self._document.assign(group, group.node.value | {"matcher": matcher})
        else:
            self.remove([declaration])
            self.add([changed])
        self._validate()
        self._read_hooks()

    def remove(self, declarations: Iterable[Declaration]) -> None:
        """Remove hooks, and any group or event that this leaves empty."""
        for each in declarations:
            for holder, item in reversed(self._holders.pop(each)):
                holder.remove(item)
                if holder.items:
                    break
                holder.closing = holder.closing if holder.closing.strip() else ""

    def _container(self, parent: Node, key: str, empty: Any) -> Node:
        return parent.get(key) or self._document.add(parent, empty, key).node

    def _validate(self) -> NestedRegistry | FlatRegistry:
        data = self._document.root.value
        hooks = data.get("hooks")
        if isinstance(hooks, dict):
            data["hooks"] = {key: item for key, item in hooks.items() if not key.startswith("$")}
        try:
            return (FlatRegistry if isinstance(hooks, list) else NestedRegistry).model_validate(
                data
            )
        except ValidationError as error:
            first = error.errors()[0]
            cause = re.sub(r"a valid dictionary.*", "an object", first["msg"]).lower()
            self._fail(first["loc"], cause.replace("input should", "it must"))

    def _read_hooks(self) -> None:
        self._holders = {}
        hooks = self._document.root.get("hooks") or Node("{", 0, "")
        for index, outer in enumerate(hooks.items):
            if outer.key is None:
                handler = outer.node.value
                event, matcher = handler.pop("event"), handler.pop("matcher", None)
                if (message := handler.pop("message", None)) is not None:
                    handler.setdefault("statusMessage", message)
                self._keep(Declaration(event, matcher, handler), ("hooks", index), (hooks, outer))
            elif not outer.key.startswith("$"):
                self._read_event(hooks, outer, outer.key)

    def _read_event(self, hooks: Node, event: Item, name: str) -> None:
        for position, group in enumerate(event.node.items):
            rest = {each.key: each.node.value for each in group.node.items if each.key != "hooks"}
            matcher, handlers = rest.pop("matcher", None), group.node.get("hooks")
            extras = {str(key): value for key, value in rest.items()}
            assert handlers is not None
            for index, item in enumerate(handlers.items):
                declaration = Declaration(name, matcher, item.node.value, extras)
                place = ("hooks", name, position, "hooks", index)
                self._keep(
                    declaration, place, (hooks, event), (event.node, group), (handlers, item)
                )

    def _keep(self, declaration: Declaration, place: Place, *holders: tuple[Node, Item]) -> None:
        if cause := _fault(declaration):
            self._fail(place, cause)
        self._holders[declaration] = list(holders)

    def _fail(self, place: Place, cause: str) -> NoReturn:
        raise RegistryError(f"{self.path}: {self._document.place(place)}: {cause}")


def _fault(declaration: Declaration) -> str | None:
    """What the schema cannot say."""
    text = json.dumps([declaration.as_json(), declaration.group], ensure_ascii=False)
    if re.search("[\ud800-\udfff]", text) or "\0" in f"{declaration.command}{declaration.matcher}":
        return "it holds a NUL or a lone surrogate, which no harness can read"
    if declaration.protocol not in (BRIDGE, *ADAPTERS):
        return f"`protocol` is {declaration.protocol!r}: use {BRIDGE}, {', '.join(ADAPTERS)}"
    if declaration.protocol != BRIDGE:
        return None
    if not (declaration.command or "").strip():
        return 'a bridge hook needs "type": "command" and a `command`'
    try:
        re.compile("" if matches_all(declaration.matcher) else str(declaration.matcher))
    except re.error as error:
        return f"its matcher is no regular expression: {error}"
    return None
