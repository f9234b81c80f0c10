"""Writers drop notes here, one file each, so that no fault of the database can touch them."""

import os
import time
from contextlib import suppress
from itertools import islice

from hook_bridge_runner.system import folders
from hook_bridge_work._generated.records import Note
from hook_bridge_work.errors import WorkError

_BATCH = 64


def ledger_folder() -> str:
    return folders.state("ledger")


def project_name(root: str) -> str:
    """How records name the project in `root`. Writers and readers must agree on it."""
    return os.path.realpath(root).encode(errors="replace").decode()


def drop(note: Note, *, file_now: bool = False, folder: str | None = None) -> None:
    """Leave a note, and file the inbox if it is long and the database is free. Never waits."""
    inbox = os.path.join(folder or ledger_folder(), "inbox")
    name = f"{time.time_ns():020}-{os.urandom(4).hex()}"
    try:
        if not os.path.isdir(inbox):
            make_private(inbox)
        draft = os.open(f"{inbox}/.{name}", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with open(draft, "wb") as file:
            file.write(note.model_dump_json(exclude_none=True).encode())
        os.rename(f"{inbox}/.{name}", f"{inbox}/{name}")
        with os.scandir(inbox) as entries:
            file_now = file_now or next(islice(entries, _BATCH, None), None) is not None
    except OSError as error:
        with suppress(OSError):
            os.unlink(f"{inbox}/.{name}")
        raise WorkError(f"{inbox} cannot be written: {error.strerror}") from None
    if file_now:
        from hook_bridge_work.store.ledger import Ledger

        with suppress(WorkError), Ledger(folder, wait=0) as ledger:
            ledger.file_inbox()


def make_private(inbox: str) -> None:
    os.makedirs(os.path.dirname(inbox), mode=0o700, exist_ok=True)
    os.makedirs(inbox, mode=0o700, exist_ok=True)
