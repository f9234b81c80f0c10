"""How observers and entry points write to the ledger."""

from contextlib import suppress

from hook_bridge_work._generated.records import Note
from hook_bridge_work.errors import LedgerOutdated, WorkError
from hook_bridge_work.store import background, inbox


def record(note: Note, *, file_now: bool = False, folder: str | None = None) -> None:
    """Leave a note, and file the inbox if it is long and the database is free. Never waits."""
    if inbox.drop(note, folder) or file_now:
        from hook_bridge_work.store.ledger import Ledger  # most notes need no SQLite

        with suppress(WorkError):
            try:
                with Ledger(folder, wait=0, upgrades=False) as ledger:
                    ledger.file_inbox()
                    ledger.settle()
            except LedgerOutdated:
                if file_now:  # only an observer: an entry point's process is the user's own
                    background.start(folder or inbox.ledger_folder())
