"""Keeps a copy of each registry outside its project, for when `agnos.json` is broken or gone.

Each registry has a private folder in the user's state folder:

- `agnos.json` is the last valid version, and `hooks/` has copies of that version's Python files.
- `root` names the registry's folder, and `gates` lists the gates that have hooks, and the events
  that have a filter. The launcher reads both when it finds no runner.
- `sessions/` has a file for each session that the registry has judged.
- `uninstalled` says that `uninstall` was the last thing to happen in the project.

Saving never raises: without a state folder, the only loss is the version to fall back on.
"""

import os
import shutil
import time
from contextlib import suppress
from hashlib import blake2b

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.project import registry
from hook_bridge_runner.system import folders

_KEEP_SECONDS = 30 * 24 * 3600


class Saved:
    def __init__(self, root: str) -> None:
        """`root` is the real path of the registry's folder."""
        self.root = root
        self.folder = folders.state("registries", _digest(root))

    def text(self) -> bytes | None:
        """The last valid version of the registry."""
        try:
            return folders.read(f"{self.folder}/{registry.NAME}")
        except OSError:
            return None

    def save(self, text: bytes, values: Json) -> None:
        """Keep a version that has been validated."""
        with suppress(OSError):
            if not os.path.isdir(self.folder):
                os.makedirs(os.path.dirname(self.folder), mode=0o700, exist_ok=True)
                _forget_deleted_projects(os.path.dirname(self.folder))
            self._write("root", os.fsencode(self.root) + b"\n")
            self._write_gates(values)
            self._copy_hooks(values)
            self._write(registry.NAME, text)

    def note_packs(self, values: Json) -> None:
        """List the gates again, since packs that were fetched meanwhile may have hooks on some."""
        if registry.extends(values):
            with suppress(OSError):
                self._write_gates(values)

    def copy_of(self, command: str) -> str:
        """Where the copy of a Python hook file is, if there is one."""
        return os.path.join(self.folder, "hooks", f"{_digest(command)}.py")

    def knows(self, session: str) -> bool:
        return os.path.exists(f"{self.folder}/sessions/{_digest(session)}")

    def start_session(self, session: str, values: Json) -> None:
        with suppress(OSError):
            self._write(f"sessions/{_digest(session)}", b"")
            self._copy_hooks(values)
            for each in os.scandir(f"{self.folder}/sessions"):
                if _is_old(each.path):
                    os.unlink(each.path)

    def is_news(self, session: str, notice: str) -> bool:
        """Whether `notice` differs from the last one that this session was given."""
        name = f"sessions/{_digest(session)}"
        with suppress(OSError):
            if folders.read(f"{self.folder}/{name}") == _digest(notice).encode():
                return False
        with suppress(OSError):
            self._write(name, _digest(notice).encode())
        return True

    @property
    def is_uninstalled(self) -> bool:
        """Whether `uninstall` ran, and git has not since restored the install and its receipt."""
        has_receipt = os.path.exists(os.path.join(self.root, folders.RECEIPT))
        return os.path.exists(f"{self.folder}/uninstalled") and not has_receipt

    def note_install(self) -> None:
        with suppress(OSError):
            os.unlink(f"{self.folder}/uninstalled")

    def note_uninstall(self) -> None:
        shutil.rmtree(f"{self.folder}/sessions", ignore_errors=True)
        with suppress(OSError):
            self._write("uninstalled", b"")

    def _write_gates(self, values: Json) -> None:
        self._write("gates", "".join(f"{each}\n" for each in self._gates(values)).encode())

    def _gates(self, values: Json) -> list[str]:
        return [
            f"{adapter.id}:{event.name}"
            for adapter in ADAPTERS.values()
            for event in adapter.events.values()
            if event.gate or event.event == "tool.after"
            if registry.has_hooks(values, self.root, event.event, adapter.id)
        ]

    def _copy_hooks(self, values: Json) -> None:
        commands = (registry.bridge_command(e.handler, self.root) for e in registry.listed(values))
        copies = {self.copy_of(each): each for each in commands if each and each.endswith(".py")}
        for copy, command in copies.items():
            with suppress(OSError):
                source = folders.read(os.path.join(self.root, command))
                if not os.path.exists(copy) or folders.read(copy) != source:
                    self._write(copy, source)
        with suppress(FileNotFoundError):
            for each in os.scandir(os.path.join(self.folder, "hooks")):
                if each.path not in copies and each.name.endswith(".py"):
                    os.unlink(each.path)

    def _write(self, name: str, data: bytes) -> None:
        os.makedirs(self.folder, mode=0o700, exist_ok=True)
        folders.replace(os.path.join(self.folder, name), data)


def _digest(text: str) -> str:
    return blake2b(ascii(text).encode(), digest_size=12).hexdigest()


def _is_old(path: str) -> bool:
    return os.stat(path).st_mtime < time.time() - _KEEP_SECONDS


def _forget_deleted_projects(parent: str) -> None:
    for each in os.scandir(parent):
        with suppress(OSError):
            if _is_old(each.path) and not os.path.exists(folders.read(f"{each.path}/root")[:-1]):
                shutil.rmtree(each.path)
