"""Joins one harness's adapter and config, and reads the harness's files in one scope."""

from functools import cached_property
from typing import NamedTuple, Self

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.formats.json_file import JsonFile
from hook_bridge_registry.harnesses.formats.managed_toml import ManagedToml
from hook_bridge_registry.harnesses.formats.native_file import (
    LocatedEntry,
    NativeFile,
    OwnFile,
    SettingsFile,
    UndoNotes,
)
from hook_bridge_registry.harnesses.formats.overridden_json import OverriddenFile, StrongerFile
from hook_bridge_registry.harnesses.formats.plugin_file import PluginFile
from hook_bridge_registry.harnesses.formats.toml_file import TomlFile
from hook_bridge_registry.harnesses.formats.toml_list import TomlList
from hook_bridge_registry.launcher import entry_command
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json


class Harness:
    def __init__(self, harness_id: str, scope: InstallScope) -> None:
        self.id = harness_id
        self.scope = scope
        self.adapter = ADAPTERS[harness_id]
        self.config = CONFIGS[harness_id]
        self.title = self.adapter.title

    @classmethod
    def known(cls, ids: list[str], scope: InstallScope) -> list[Self]:
        """Those of `ids` that exist, and that run the hooks of this scope."""
        return [cls(e, scope) for e in ADAPTERS if e in ids and scope.reaches(CONFIGS[e])]

    @cached_property
    def anchor(self) -> str:
        return entry_command.anchor(self.scope, self.adapter, self.config)

    @property
    def way_round(self) -> str | None:
        """How a user can still keep the administrator's hooks from running here."""
        way = self.config.managed and self.config.managed.way_round
        return f"{self.title}: a user can still turn the managed hooks off, {way}." if way else None

    def read(
        self, undo_notes: UndoNotes | None = None, *, leave_gaps: bool = True
    ) -> "HarnessFiles":
        """Read all of the harness's hooks files. Edits to them update a copy of `undo_notes`."""
        facts, notes = (self.adapter, self.config), dict(undo_notes or {})
        path = self.scope.native_file(self.config)
        if self.scope.managed:
            return self._read_managed(notes)
        own: OwnFile
        if self.config.plugin:
            own = PluginFile(path, self.adapter, self.config.plugin, notes)
        elif self.config.shape == "list":
            own = TomlList(path, *facts, notes)
        elif found := [e for e in self.config.overridden_by if (path.parent / e).exists()]:
            stronger = StrongerFile(path.parent / found[0], *facts, notes)
            own = OverriddenFile(path, *facts, notes, stronger)
            return HarnessFiles(self, own, [own, stronger], notes)
        else:
            own = JsonFile(path, *facts, notes, leave_gaps=leave_gaps)
        others = [
            (TomlFile if path.suffix == ".toml" else JsonFile)(path, *facts)
            for path in self.scope.other_files(self.config)
        ]
        return HarnessFiles(self, own, [own, *others], notes)

    def _read_managed(self, notes: UndoNotes) -> "HarnessFiles":
        path, managed = self.scope.native_file(self.config), self.config.managed
        assert managed is not None
        settings: ManagedToml | JsonFile
        if path.suffix == ".toml":
            settings = ManagedToml(path, self.adapter, self.config, notes)
        else:
            settings = JsonFile(path, self.adapter, self.config, notes)
        if not self.config.plugin:
            return HarnessFiles(self, settings, [settings], notes, (settings, managed.settings))
        program = self.scope.receipt.with_name(f"{self.id}-managed.js")
        plugin = PluginFile(program, self.adapter, self.config.plugin, {})
        listed = {str(managed.plugin_list): [program.as_uri()]}
        return HarnessFiles(self, plugin, [settings, plugin], notes, (settings, listed))


class HarnessFiles(NamedTuple):
    """One harness's hooks files. A command reads them once, and each of its steps gets them."""

    harness: Harness
    own: OwnFile
    """The file that gets our entries."""
    all: list[NativeFile]
    """The file that `undo_notes` are about, and then the others. `own` is among them."""
    undo_notes: UndoNotes
    required: tuple[SettingsFile, Json] | None = None
    """The administrator's file, with the settings that our entries need there."""

    @property
    def entries(self) -> list[LocatedEntry]:
        """The entries of all files as they were read, before any edit."""
        return [each for file in self.all for each in file.entries]
