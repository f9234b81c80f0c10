"""Bounds `keep_going` by a stored count: some harnesses have no cap of their own."""

import hashlib
import json
import os
import shutil
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

from hook_bridge import Context, KeepGoing, StopContext, SubagentStopContext, Verdict
from hook_bridge_runner.system import folders

DEFAULT_LIMIT = 5
_KEEP_SECONDS = 7 * 24 * 3600


class Bound(NamedTuple):
    limit: int
    owner: str
    """Whose count it is. Each entry has its own, or one that defers would reset another's."""

    def apply(self, ctx: Context, verdicts: list[Verdict]) -> str | None:
        """Count a stop. Returns why the agent must stop although a hook would have it go on."""
        if not isinstance(ctx, StopContext | SubagentStopContext):
            return None
        path = os.path.join(_folder(ctx), _digest(self.owner))
        wish = next((each for each in verdicts if isinstance(each, KeepGoing)), None)
        if wish is None:
            with suppress(OSError):
                os.unlink(path)
            return None
        try:
            count, _ = _read(path)
            if count > self.limit and not ctx.continued:  # the bound ended the last turn
                count = 0
            _write(path, count + 1, wish.reason)
        except OSError as error:
            why = f"its count cannot be stored ({error.strerror})" if ctx.continued else None
        else:
            why = f"it has been kept going {self.limit} times in a row" * (count >= self.limit)
        if not why:
            return None
        return f"hook-bridge: the agent stops, because {why}. The hook said: {wish.reason}"


def note_prompt(ctx: Context) -> bool:
    """Whether a prompt is only our own continuation coming back. A person's resets the counts."""
    if ctx.event != "prompt.submit":
        return False
    with suppress(OSError):
        folder = _folder(ctx)
        reasons = [_read(os.path.join(folder, name))[1] for name in os.listdir(folder)]
        if any(reason and reason in ctx.prompt for reason in reasons):
            rest = ctx.prompt
            for reason in reasons:
                rest = rest.replace(reason, "")
            return not rest.strip()
        shutil.rmtree(folder)
    return False


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _folder(ctx: Context) -> str:
    return folders.state("keep-going", _digest((ctx.harness, ctx.session_id, ctx.agent_id)))


def _read(path: str) -> tuple[int, str]:
    try:
        with open(path, "rb") as file:
            count, reason = json.load(file)
        return int(count), str(reason).strip()
    except (FileNotFoundError, ValueError, TypeError):
        return 0, ""


def _write(path: str, count: int, reason: str) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    for session in list(os.scandir(os.path.dirname(folder))):
        with suppress(OSError):
            if session.path != folder and session.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(session.path)
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
        json.dump([count, reason], file)
    os.replace(file.name, path)
