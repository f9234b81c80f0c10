"""Brings a pinned commit into the cache, safely when events run in parallel or are killed."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from glob import escape, glob
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

from hook_bridge_runner.packs import cache, checkout, remote
from hook_bridge_runner.packs.cache import Cached
from hook_bridge_runner.packs.errors import Damaged, PackError
from hook_bridge_runner.packs.git import Patience, Scratch, too_slow
from hook_bridge_runner.packs.pins import Pin
from hook_bridge_runner.system import folders
from hook_bridge_runner.system.locks import Lock
from hook_bridge_runner.system.sharing import patiently

EVENT_SECONDS = 20
COMMAND_SECONDS = 300
_SHORTEST_REST = 30
_REST_FOR_EACH_SECOND = 15


class Fetcher(NamedTuple):
    patience: Patience
    rests: bool = False
    """Whether a recent failure stands in for another try."""
    mends: bool = False
    """Whether a damaged commit is fetched again."""

    @classmethod
    def for_event(cls, limit: float) -> Self:
        """`limit` is how many seconds the harness waits for the event."""
        return cls(Patience(time.monotonic() + min(EVENT_SECONDS, limit / 3)), rests=True)

    @classmethod
    def for_command(cls, *, mends: bool = False) -> Self:
        return cls(Patience(time.monotonic() + COMMAND_SECONDS, os.isatty(0)), mends=mends)

    def ensure(self, cached: Cached, pin: Pin, url: str, check: Callable[[str], None]) -> None:
        """Fetch `pin` from `url` unless it is there. `check` may refuse its folder of files.

        Raises PackError.
        """
        if self._has(cached):
            return
        try:
            os.makedirs(folders.cache("packs"), mode=0o700, exist_ok=True)
            os.makedirs(os.path.dirname(cached.folder), mode=0o700, exist_ok=True)
            with Lock(f"{cached.folder}.lock", self.patience.deadline):
                if not self._has(cached):
                    with self._noting_failure(f"{cached.folder}.failed", url):
                        self._fetch(cached, pin, url, check)
        except TimeoutError:
            raise too_slow() from None
        except OSError as error:
            remedy = "Mend that, then run `hook-bridge install{user}`."
            raise PackError(f"cannot be stored in the cache: {error}", remedy) from None

    def _has(self, cached: Cached) -> bool:
        try:
            return cached.is_there()
        except Damaged:
            if self.mends:
                return False
            raise

    def _fetch(self, cached: Cached, pin: Pin, url: str, check: Callable[[str], None]) -> None:
        for left_by_a_killed_run in glob(f"{escape(cached.folder)}.work-*"):
            cache.remove(left_by_a_killed_run)
        parent, prefix = os.path.split(f"{cached.folder}.work-")
        with TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as work:
            scratch = Scratch(f"{work}/git", self.patience, pin.commit)
            remote.fetch_commit(scratch, url, pin)
            new = Cached(f"{work}/new")
            os.mkdir(new.folder, 0o700)
            checkout.write_files(scratch, pin.commit, new.files)
            check(new.files)
            new.put_seal()
            with suppress(FileNotFoundError):
                patiently(lambda: os.rename(cached.folder, f"{work}/damaged"))
            patiently(lambda: os.rename(new.folder, cached.folder))

    @contextmanager
    def _noting_failure(self, note: str, url: str) -> Iterator[None]:
        """After a failure, events rest for many times as long as the failure took."""
        source, started = folders.digest(url), time.time()
        with suppress(OSError, ValueError, TypeError):
            noted_source, since, seconds, cause, remedy = json.loads(folders.read(note))
            if self.rests and noted_source == source and 0 <= started - since < seconds:
                raise PackError(cause, remedy)
        self.patience.seconds_left()  # time that other packs took is no failure of this one
        try:
            yield
        except PackError as error:
            taken = min(EVENT_SECONDS, time.time() - started)
            rest = max(_SHORTEST_REST, _REST_FOR_EACH_SECOND * taken)
            failure = source, time.time(), rest, error.cause, error.remedy
            folders.replace(note, json.dumps(failure).encode())
            raise
        cache.remove(note)
