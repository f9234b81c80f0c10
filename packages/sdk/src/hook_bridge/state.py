"""`ctx.state`: how one call of a hook reads the state, and how its changes are stored."""

import json
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from hook_bridge._generated.models import Context
from hook_bridge.errors import BoundaryError

MAX_BYTES = 1024 * 1024

State = dict[str, Any]


class StateStore:
    """Holds one file's state as JSON, in memory. The runner has a subclass that uses a file."""

    def __init__(self, text: str = "{}") -> None:
        self._text = text

    def take(self) -> str:
        """The state. No other event can take it until `release`."""
        return self._text

    def put(self, text: str) -> None:
        self._text = text

    def release(self) -> None:
        pass


class StateChange(NamedTuple):
    """What one call of a hook did to the state, as the JSON before and after."""

    before: str
    after: str

    def undone(self, text: str) -> str | None:
        """`text` without this change, or None if one of the changed keys has changed again."""
        before, after, now = map(_texts_by_key, (self.before, self.after, text))
        keys = {key for key in before | after if before.get(key) != after.get(key)}
        if any(now.get(key) != after.get(key) for key in keys):
            return None
        restored = {key: before.get(key) if key in keys else now.get(key) for key in now | before}
        return encode({key: json.loads(each) for key, each in restored.items() if each})


class StateUse:
    """One hook's use of the state, in one judgement of one call.

    When a hook judges a call again after a rewrite, `earlier` is what it changed the first time.
    That change is undone first, so the call counts once. If another event has built on the change
    already, it stands, and what the hook changes this time is dropped.
    """

    def __init__(self, store: Callable[[], StateStore], earlier: StateChange | None = None) -> None:
        self._make_store = store
        self._earlier = earlier
        self._store: StateStore | None = None
        self._stored = self._given = ""
        self._values: State = {}
        self._is_dropped = self._has_ended = False
        self._first_use = threading.Lock()

    def give_to(self, ctx: Context) -> None:
        """Make `ctx.state` read the store on first use. `ctx` must be the hook's own copy."""
        del ctx.__dict__["state"]
        ctx.__dict__["_read_state"] = self

    def __call__(self) -> State:
        with self._first_use:
            if self._store is None:
                self._read(self._make_store())
        return self._values

    def _read(self, store: StateStore) -> None:
        self._stored = self._given = store.take()
        self._store = store
        if self._has_ended:  # a thread that outlives its hook may read, and must keep no lock
            store.release()
        if self._earlier:
            undone = self._earlier.undone(self._stored)
            self._given, self._is_dropped = undone or self._earlier.before, undone is None
        self._values = json.loads(self._given)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a Context, such as one for another process, gets the values but no lock."""
        return partial, (dict, self())

    def save(self) -> StateChange | None:
        """Store what the hook has changed, and return that change. Raises BoundaryError."""
        if self._earlier:
            self()
        if self._store is None or self._is_dropped:
            return self._earlier
        if (text := encode(self._values)) != self._stored:
            self._store.put(text)
        return StateChange(self._given, text) if text != self._given else None

    def __enter__(self) -> "StateUse":
        return self

    def __exit__(self, *_: object) -> None:
        with self._first_use:
            self._has_ended = True
            if self._store:
                self._store.release()


def encode(values: object) -> str:
    """The JSON of a state. Raises BoundaryError if it would not come back as it is."""
    try:
        text = json.dumps(values, allow_nan=False)
        if len(text) > MAX_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
        if not isinstance(values, dict) or json.loads(text) != values:
            raise ValueError("use a mapping with text for keys, and lists in place of tuples")
    except (TypeError, ValueError, RecursionError) as error:
        raise BoundaryError(f"`state` cannot be stored: {error}") from None
    return text


def _texts_by_key(text: str) -> dict[str, str]:
    return {key: json.dumps(value) for key, value in json.loads(text).items()}
