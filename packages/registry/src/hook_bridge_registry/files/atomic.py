"""Reads users' files, and changes a set of files either wholly or not at all."""

import difflib
import hashlib
import json
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import merge_conflicts
from hook_bridge_registry.files.json_text import Document
from hook_bridge_runner.project.registry import MAX_BYTES
from hook_bridge_runner.system import folders
from hook_bridge_runner.system.sharing import patiently

_LOCK_SECONDS = 60


def _read_bytes(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise RegistryError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise RegistryError(f"{path}: it is larger than the limit of {MAX_BYTES >> 20} MB")
    return data


def _read_however_damaged(path: Path) -> str | None:
    return None if (data := _read_bytes(path)) is None else data.decode(errors="replace")


def read_text(path: Path) -> str | None:
    """A file's text with its BOM and line ends untouched, or None if there is no such file."""
    if (data := _read_bytes(path)) is None:
        return None
    try:
        if (nul := data.find(b"\0")) >= 0:  # UTF-16 text has NUL bytes
            raise UnicodeDecodeError("utf-8", data, nul, nul + 1, "")
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RegistryError(f"{path}: line {line}: it is not UTF-8. Save it as UTF-8.") from None


def parse_json(path: Path, text: str, **options: bool) -> Document:
    try:
        document = Document(text, **options)
    except json.JSONDecodeError as error:
        if len(merge_conflicts.sides(text)) > 1:
            raise merge_conflicts.error(path) from None
        found = error.doc[error.pos : error.pos + 12].partition("\n")[0].strip()
        cause = error.msg.removesuffix(" at")
        if cause.startswith("Expecting"):
            cause = f"it is not JSON: {cause.lower()}, found {repr(found) if found else 'its end'}"
        cause = cause if text.strip() else "the file is empty"
        raise RegistryError(f"{path}: line {error.lineno}, column {error.colno}: {cause}") from None
    if document.root.text != "{":
        raise RegistryError(f"{path}: line 1: it is not a JSON object")
    return document


def json_text(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


class Change(NamedTuple):
    """A file's text before and after a change. None means that the file does not exist."""

    path: Path
    before: str | None
    after: str | None

    def diff(self, name: str) -> str:
        sides = [(text or "").splitlines() for text in (self.before, self.after)]
        return "\n".join(difflib.unified_diff(sides[0], sides[1], name, name, lineterm=""))


def change(path: Path, after: str | None) -> Change:
    """Plan a new text for a file that is wholly ours.

    Git may give a file CRLF line ends. That counts as a difference only in the launcher.
    """
    before = _read_however_damaged(path)
    same = not path.name.startswith("launch") and before and before.replace("\r\n", "\n") == after
    return Change(path, before, before if same else after)


def effective(changes: Sequence[Change]) -> list[Change]:
    """The changes that would alter a file."""
    return [each for each in changes if each.before != each.after]


def apply(changes: Sequence[Change]) -> None:
    """Write the files in order, each atomically.

    Every new text is on disk as a draft before the first file is replaced.
    """
    targets = [Path(os.path.realpath(each.path)) for each in changes]
    drafts = [
        target.with_name(f".{target.name}.{targets[:index].count(target)}.hook-bridge")
        for index, target in enumerate(targets)
    ]
    path = None
    try:
        for (path, _, after), target, draft in zip(changes, targets, drafts, strict=True):  # noqa: B007
            if after is not None:
                _draft(draft, target, after)
        for (path, before, after), target, draft in zip(changes, targets, drafts, strict=True):
            if _read_however_damaged(target) != before:
                raise RegistryError(f"{path}: another program has just changed it. Run this again.")
            if after is None:
                # A link's target is the user's, so only the link is removed.
                patiently(path.unlink)
            else:
                patiently(partial(draft.replace, target))
    except OSError as error:
        raise RegistryError(f"{path}: it cannot be written: {error.strerror}") from None
    finally:
        for folder in {target.parent for target in targets}:
            for draft in folder.glob(".*.hook-bridge"):  # also the drafts of a run that was killed
                draft.unlink(missing_ok=True)


def _draft(draft: Path, target: Path, text: str) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    old = target.stat() if target.exists() else None
    draft.unlink(missing_ok=True)
    # Settings can hold secrets, so the draft is never more readable than the file.
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if old else 0o666)
    with open(descriptor, "wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(descriptor)
    if old:
        with suppress(PermissionError, AttributeError):
            os.chown(draft, old.st_uid, old.st_gid)
        draft.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """Hold the lock that keeps other runs from changing the registry in `root`."""
    import filelock

    path = folders.state("locks", hashlib.sha256(os.fsencode(root)).hexdigest()[:32])
    try:
        held = filelock.FileLock(path).acquire(timeout=_LOCK_SECONDS)
    except filelock.Timeout:
        raise RegistryError(f"{root}: another hook-bridge command is still at work here") from None
    except OSError as error:
        cause = f"{error.strerror}. Set XDG_STATE_HOME to a folder that you can write to."
        raise RegistryError(f"{path}: {cause}") from None
    with held:
        yield
