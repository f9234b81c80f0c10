"""Work that an entry point has started. A fault in recording never reaches the caller."""

import os
import threading
from contextlib import suppress
from time import time
from typing import Any, NamedTuple

from hook_bridge_runner.system import process_id
from hook_bridge_runner.system.folders import find_project
from hook_bridge_work import settings
from hook_bridge_work._generated.records import Note, Session, Step
from hook_bridge_work._generated.settings import WorkSettings
from hook_bridge_work.errors import WorkError
from hook_bridge_work.record.describing import describe_error
from hook_bridge_work.record.redaction import redact
from hook_bridge_work.store import inbox, writing

WORK, ROLE, OWNER = VARIABLES = ("HOOK_BRIDGE_WORK", "HOOK_BRIDGE_ROLE", "HOOK_BRIDGE_OWNER")

LOCK = threading.RLock()
"""A thread holds this lock while it records work, or makes work current."""


class Destination(NamedTuple):
    """Where work is recorded. It is fixed at the start, as code may change folder or `HOME`."""

    project: str
    settings: WorkSettings
    ledger: str

    @classmethod
    def here(cls) -> "Destination":
        try:
            root = find_project(os.curdir)
            project = inbox.project_name(root)
            return cls(project, settings.read(root), os.path.abspath(inbox.ledger_folder()))
        except (WorkError, OSError):  # settings that cannot be read may have said not to record
            return cls("", WorkSettings(record=False), "")


class ActiveWork:
    """A session or a step. The first `complete` or `fail` ends it, and later ones do nothing."""

    def __init__(
        self, role: str, destination: Destination, parent: "ActiveWork | None" = None
    ) -> None:
        self.role, self.destination, self.parent = role, destination, parent
        self.is_open = True
        self.is_inspection = False
        self.session_id: str = parent.session_id if parent else ""
        """Empty if nothing is recorded."""
        self.step_id: str = parent.step_id if parent else ""
        self.owner = ""
        self._session: Session | None = parent._session if parent else None
        self._records: list[Session | Step] = []
        self._pid = os.getpid()

    @classmethod
    def inherited(cls, variables: dict[str, str]) -> "ActiveWork | None":
        """The work that this process was started in, unless its owner has died."""
        session, _, step = variables.get(WORK, "").partition(":")
        if not (_is_id(session, 32) and (not step or _is_id(step, 16))):
            session = step = ""
        role, owner = variables.get(ROLE, ""), variables.get(OWNER, "")
        with suppress(ValueError):
            if (session or role) and process_id.is_alive(owner) is not False:
                work = cls(role, Destination.here())
                work.session_id, work.step_id, work.owner = session, step, owner
                return work
        return None

    @property
    def variables(self) -> dict[str, str]:
        """A process that has these in its environment joins this work."""
        ids = self.session_id and f"{self.session_id}:{self.step_id}"
        role = self.role.replace("\0", "").encode(errors="replace").decode()
        return {WORK: ids, ROLE: role, OWNER: self.owner}

    def register(self, name: str, step: dict[str, Any] | None) -> None:
        """Record this work as a session, or as a step with the given fields, already redacted."""
        self.owner = process_id.identify(self._pid)
        if settings.is_silenced(self.destination.settings):
            return
        common: dict[str, Any] = {"name": redact(name), "role": redact(self.role)}
        common |= {"project": self.destination.project, "started": time(), "owner": self.owner}
        if not self.session_id:
            self.session_id = os.urandom(16).hex()
            self._session = Session(id=self.session_id, **common)
            self._records.append(self._session)
        elif self._session is None:  # with no heartbeat, it gives way to its owner's record
            self._session = Session(id=self.session_id, **common)
        if step is not None:
            parent, self.step_id = self.step_id or None, os.urandom(8).hex()
            common |= {"id": self.step_id, "session": self.session_id, "parent": parent}
            self._records.append(Step(kind="work", **common, **step))
        self.heartbeat()

    def heartbeat(self) -> None:
        """Tell the ledger that this work goes on."""
        self._report("active")

    def complete(self, *, exit_code: int | None = None) -> None:
        self._report("complete", None, exit_code)

    def fail(self, error: str | BaseException = "", *, exit_code: int | None = None) -> None:
        """End this work as failed. Only the first line of `error` is kept."""
        self._report("failed", describe_error(error) or None, exit_code)

    def _report(self, status: Any, error: str | None = None, exit_code: int | None = None) -> None:
        with LOCK, suppress(Exception):
            if not self.is_open or os.getpid() != self._pid:  # a fork does not end our work
                return
            self.is_open, now, step = status == "active", time(), None
            for record in self._records:
                record.status, record.heartbeat, record.error = status, now, error
                record.ended = None if self.is_open else now
                if isinstance(record, Step):
                    step, record.exit_code = record, exit_code
            if self._records and self._session:
                note = Note(event=inbox.WORK, session=self._session, step=step)
                writing.record(note, folder=self.destination.ledger)


def _is_id(text: str, length: int) -> bool:
    return len(text) == length and not text.strip("0123456789abcdef")


if hasattr(os, "register_at_fork"):
    # A child must inherit neither the lock, nor SQLite in the middle of a heartbeat's write.
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )
