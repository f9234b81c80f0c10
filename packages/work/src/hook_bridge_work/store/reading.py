"""How the views open the ledger: they show what it holds even when it cannot be written."""

import os

from hook_bridge_runner.system.folders import find_project
from hook_bridge_work.errors import WorkError
from hook_bridge_work.store import inbox
from hook_bridge_work.store.ledger import Ledger

WAIT_SECONDS = 1


def current_project() -> str:
    """The project of the current folder, as records name it."""
    try:
        return inbox.project_name(find_project("."))
    except FileNotFoundError:
        raise WorkError("the current folder no longer exists") from None


def has_ledger() -> bool:
    return os.path.lexists(inbox.ledger_folder())


def catch_up(ledger: Ledger) -> str | None:
    """Refresh the ledger. Returns a warning if that could not be done."""
    try:
        ledger.refresh()
    except WorkError as error:
        return f"The newest work may be missing, because {error}"
    return None
