"""Keeps the calls that wait for a person's approval, in the user's own state folder.

One file holds them all. It has no text of any call, which could hold a secret.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from hook_bridge_runner.system import folders
from hook_bridge_runner.system.locks import Lock

SECONDS = 600
"""How long a code can be approved, and then how long the approval can be used."""
_MOST = 200
_LETTERS, _DIGITS = "abcdefghjkmnpqrstuvwxyz", "23456789"  # none looks like another


@dataclass
class HeldCall:
    call: str
    """A digest of the call, with its session and its folder."""
    session: str
    """A digest of the harness and the session."""
    project: str
    summary: str
    """The harness, the programs or the tool, and the rules, for the person who approves."""
    code: str = field(default_factory=lambda: _new_code())
    until: float = 0
    is_approved: bool = False
    passed: dict[str, str] = field(default_factory=dict)
    """By each entry that has let the approved call through: the harness's id for that call."""

    def renew(self) -> None:
        self.until = time.time() + SECONDS

    def may_pass(self, entry: str, call_id: str) -> bool:
        """One call can come through several entries, but through each only once."""
        others = (each for each in self.passed.values() if each and call_id)
        return self.is_approved and entry not in self.passed and all(e == call_id for e in others)


def live() -> list[HeldCall]:
    """The calls whose time has not run out, the oldest first."""
    if not os.access(path := _path(), os.F_OK):  # as on most events, and cheaper than an error
        return []
    with suppress(OSError, ValueError, TypeError):
        calls = [HeldCall(**each) for each in json.loads(folders.read(path))]
        return [each for each in calls if 0 < each.until - time.time() <= SECONDS]
    return []


def waiting() -> list[HeldCall]:
    """The live calls that have not yet been let through."""
    return [each for each in live() if not each.passed]


@contextmanager
def editing() -> Iterator[list[HeldCall]]:
    """The live calls, which are stored as the block leaves them. Raises OSError."""
    os.makedirs(folders.state("approvals"), mode=0o700, exist_ok=True)
    with Lock(f"{_path()}.lock"):
        calls = live()
        yield calls
        folders.replace(_path(), json.dumps([vars(each) for each in calls[-_MOST:]]).encode())


def approve(code: str, session: str | None = None) -> HeldCall | None:
    """Approve the call with this code, if one waits, and if it is of `session`. Raises OSError."""
    with editing() as calls:
        for each in calls:
            if each.code == code.lower() and not each.passed and session in (None, each.session):
                each.is_approved = True
                each.renew()
                return each
    return None


def _new_code() -> str:
    """A mix of letters and digits, so that the code is no word or number that a call may hold."""
    kinds = (_LETTERS, _DIGITS, _LETTERS, _LETTERS, _DIGITS, _LETTERS, _LETTERS)
    return "".join(kind[byte % len(kind)] for kind, byte in zip(kinds, os.urandom(7), strict=True))


def _path() -> str:
    return folders.state("approvals", "held.json")
