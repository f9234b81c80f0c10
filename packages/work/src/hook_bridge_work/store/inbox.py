"""Writers drop notes here, one file each, so that a fault of the database loses none."""

import os
import time
from contextlib import suppress
from hashlib import blake2b
from itertools import islice

from hook_bridge_runner.system import folders
from hook_bridge_runner.system.locks import Lock
from hook_bridge_runner.system.sharing import patiently
from hook_bridge_work._generated.records import Note
from hook_bridge_work.errors import WorkError

_BATCH = 64
WORK = "work"
"""The event of a note from an entry point."""
ASIDE = "aside"
"""The event of a notification that says nothing of the work. Only its hooks' times are kept."""


def ledger_folder() -> str:
    return folders.state("ledger")


def project_name(root: str) -> str:
    """How records name the project in `root`. Writers and readers must agree on it."""
    return os.path.realpath(root).replace(os.sep, "/").encode(errors="replace").decode()


def digest(size: int, *parts: str) -> str:
    """How records name what a harness has an id for. `size` is in bytes."""
    return blake2b(ascii(parts).encode(), digest_size=size).hexdigest()


def drop(note: Note, folder: str | None = None) -> bool:
    """Leave a note in the inbox. Returns whether the inbox has grown long enough to be filed."""
    inbox = os.path.join(folder or ledger_folder(), "inbox")
    name = f"{time.time_ns():020}-{os.urandom(4).hex()}"
    try:
        if not os.path.isdir(inbox):
            make_private(inbox)
        draft = os.open(f"{inbox}/.{name}", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with open(draft, "wb") as file:
            file.write(note.model_dump_json(exclude_none=True).encode())
        patiently(lambda: os.rename(f"{inbox}/.{name}", f"{inbox}/{name}"))
        with os.scandir(inbox) as entries:
            return next(islice(entries, _BATCH, None), None) is not None
    except OSError as error:
        with suppress(OSError):
            os.unlink(f"{inbox}/.{name}")
        raise WorkError(f"{inbox} cannot be written: {error.strerror}") from None


def upgrade_lock(folder: str, wait: float) -> Lock:
    """One process upgrades a ledger at a time. Raises TimeoutError after `wait` seconds."""
    return Lock(os.path.join(folder, "upgrade.lock"), time.monotonic() + wait)


def make_private(inbox: str) -> None:
    os.makedirs(os.path.dirname(inbox), mode=0o700, exist_ok=True)
    os.makedirs(inbox, mode=0o700, exist_ok=True)
