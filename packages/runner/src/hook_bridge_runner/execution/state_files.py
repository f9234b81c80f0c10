"""Keeps each hook file's `ctx.state` for a session, in the user's own state folder."""

import json
import os
from contextlib import suppress
from typing import NamedTuple

from hook_bridge import Context
from hook_bridge.state import StateChange, StateStore, StateUse, encode
from hook_bridge_runner.packs.cache import without_commit
from hook_bridge_runner.system import folders
from hook_bridge_runner.system.locks import Lock

_KEEP_SECONDS = 30 * 24 * 3600


class StateFile(StateStore):
    """The state of one hook file in one session. The system frees the lock of a killed worker."""

    def __init__(self, ctx: Context, owner: str) -> None:
        session = folders.digest((ctx.harness, ctx.session_id or ctx.project_dir))
        self._folder = folders.state("hook-state", session)
        self._path = os.path.join(self._folder, folders.digest(without_commit(owner)))

    def exists(self) -> bool:
        return os.path.exists(self._path)

    def take(self) -> str:
        folders.keep_session(self._folder, _KEEP_SECONDS)
        self._lock = Lock(f"{self._path}.lock")
        # A power cut can leave the file empty, which must not deny the rest of the session.
        with suppress(FileNotFoundError, ValueError):
            json.loads(text := folders.read(self._path).decode())
            return text
        return "{}"

    def put(self, text: str) -> None:
        folders.replace(self._path, text.encode())

    def release(self) -> None:
        self._lock.release()


class StateRequest(NamedTuple):
    """Tells a worker how to treat the state in one call of a hook."""

    is_stored: bool = True
    """False for a made-up event, whose state is the one in its Context, and is not stored."""
    earlier: StateChange | None = None


class States:
    """The state of the hook files that one worker calls."""

    def __init__(self) -> None:
        self._made_up: dict[tuple[str, str], StateStore] = {}

    def use(self, ctx: Context, owner: str, request: StateRequest) -> StateUse:
        if request.is_stored:
            return StateUse(lambda: StateFile(ctx, owner), request.earlier)
        key, given = (ctx.session_id, owner), ctx.state
        return StateUse(
            lambda: self._made_up.setdefault(key, StateStore(encode(given))), request.earlier
        )
