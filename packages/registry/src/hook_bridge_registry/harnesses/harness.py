"""All that the registry knows of one harness, for one scope."""

from functools import cached_property
from typing import Self

from hook_bridge import EVENTS
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.scope import Scope
from hook_bridge_registry.harnesses.formats.json_file import JsonFile
from hook_bridge_registry.harnesses.formats.plugin_file import PluginFile
from hook_bridge_registry.harnesses.formats.toml_file import TomlFile
from hook_bridge_registry.launcher import entry_command
from hook_bridge_registry.model.declaration import DEFAULT_PROTOCOL, Declaration
from hook_bridge_registry.model.entries import NativeFile, OwnFile
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent


class Harness:
    def __init__(self, harness_id: str, scope: Scope) -> None:
        self.id = harness_id
        self.scope = scope
        self.adapter = ADAPTERS[harness_id]
        self.config = CONFIGS[harness_id]
        self.title = self.adapter.title

    @classmethod
    def known(cls, ids: list[str], scope: Scope) -> list[Self]:
        return [cls(each, scope) for each in ADAPTERS if each in ids]

    @cached_property
    def anchor(self) -> str:
        return entry_command.anchor(self.scope, self.adapter, self.config)

    def read(
        self, undo_notes: dict[str, str | None], *, leave_gaps: bool = True
    ) -> tuple[OwnFile, list[NativeFile]]:
        """The file that gets our entries, and all of its files, that one first."""
        facts = self.adapter, self.config
        path = self.scope.native_file(self.config)
        own: OwnFile
        if self.config.shape == "plugin":
            own = PluginFile(path, self.adapter, undo_notes)
        else:
            own = JsonFile(path, *facts, undo_notes, leave_gaps=leave_gaps)
        others = [
            (TomlFile if path.suffix == ".toml" else JsonFile)(path, *facts)
            for path in self.scope.other_files(self.config)
        ]
        return own, [own, *others]


def native_events(adapter: Adapter, key: str) -> list[NativeEvent]:
    """The events of a harness that can mean what a key of the registry does, the usual first."""
    meant = ADAPTERS[DEFAULT_PROTOCOL].events.get(key)
    if meant is None or meant.indirect:
        return []
    events = adapter.installed(meant.event)
    return events if EVENTS[meant.event].registry_key == key else able_to_report(events, meant)


def able_to_report(events: list[NativeEvent], meant: NativeEvent) -> list[NativeEvent]:
    """Those of `events` that can report what `meant` does, such as a failed call."""
    wanted = [each for each in meant.constants.items() if each[0] == "failed"]
    return [e for e in events if all(e.constants.get(key, value) == value for key, value in wanted)]


def own_event(declaration: Declaration) -> str | None:
    """The native event that a script is written for, if its own harness has it."""
    adapter = ADAPTERS[declaration.protocol]
    name = str(declaration.handler.get("nativeEvent", declaration.event))
    if "nativeEvent" not in declaration.handler and (events := native_events(adapter, name)):
        return events[0].name
    return name if name in adapter.events or name in adapter.other_events else None


def registry_key(adapter: Adapter, name: str) -> str:
    """The key under which the registry holds a native event."""
    if (event := adapter.events.get(name)) is None or event.indirect:
        return name
    context = {"event": event.event, **event.constants}
    return ADAPTERS[DEFAULT_PROTOCOL].event_for(context).name
