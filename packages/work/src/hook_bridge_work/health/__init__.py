"""Examines the ledger for `doctor`."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_work import settings
from hook_bridge_work.errors import LedgerDamaged, LedgerLocked, LedgerOutdated, WorkError
from hook_bridge_work.health import failures
from hook_bridge_work.store import inbox
from hook_bridge_work.store.ledger import Ledger

_LEAST_FREE = 16 * 1024 * 1024
_CHECKED_WHOLE = 64 * 1024 * 1024
_KEPT = "Verdicts are not affected, and new records wait in its inbox."


class Health(NamedTuple):
    problems: list[tuple[str, str]]
    """Each problem, with how to mend it."""
    last_fired: dict[str, float | None]
    """When each harness that is or was active last fired, by its title."""
    failing: Sequence[failures.HookFailures] = ()


def examine(root: str, commands: Sequence[str] = (), *, every_project: bool = False) -> Health:
    """Examine the ledger if the registry in `root` records. Its hooks run `commands`."""
    try:
        if not settings.read(root).record:
            return Health([], {})
        agents = settings.registry_in(root).get("agents")
    except WorkError:  # the registry's own checks say why
        return Health([], {})
    try:
        with Ledger(wait=2) as ledger:
            problems = _problems(ledger)
            project = None if every_project else inbox.project_name(root)
            fired = ledger.refresh().last_fired(project)
            failing = failures.unmended(ledger, project, commands)
        known = [each for each in ADAPTERS if each in fired or each in (agents or ())]
        return Health(problems, {ADAPTERS[each].title: fired.get(each) for each in known}, failing)
    except LedgerOutdated:  # another process is upgrading it, which is no fault
        return Health([], {})
    except LedgerLocked as error:
        return Health([(f"{error}.", f"End the program that holds it. {_KEPT}")], {})
    except LedgerDamaged as error:
        fix = "Move the file aside: sqlite3's `.recover` may read it, and a new one starts."
        return Health([(f"{error}.", f"{fix} {_KEPT}")], {})
    except WorkError as error:
        return Health([(f"{error}.", "Mend that. Verdicts are not affected.")], {})


def _problems(ledger: Ledger) -> list[tuple[str, str]]:
    problems = []
    with ledger.explaining():
        with ledger.database.writing(), tempfile.TemporaryFile(dir=ledger.folder / "inbox"):
            pass
        if ledger.path.stat().st_size < _CHECKED_WHOLE:
            result = ledger.database.connection.execute("PRAGMA quick_check(1)").fetchone()[0]
            if result != "ok":
                raise LedgerDamaged(
                    f"the ledger {ledger.path} is damaged ({' '.join(result.split())})"
                )
        if shutil.disk_usage(ledger.folder).free < _LEAST_FREE:
            fix = "Free some space: `hook-bridge work prune` deletes old records."
            problems.append((f"the disk of the ledger {ledger.path} is full.", fix))
        if os.name == "posix" and ledger.folder.stat().st_mode & 0o077:
            problems.append((f"others can enter {ledger.folder}.", "Give it mode 700."))
        if (unreadable := ledger.folder / "unreadable").exists():
            fix = "Delete them, or after an upgrade move them back into the inbox."
            problems.append((f"the notes in {unreadable} could not be read.", fix))
    return problems
