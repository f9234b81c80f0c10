"""Bounds `keep_going` by a stored count: some harnesses have no cap of their own."""

import hashlib
import json
import os
import tempfile
import time
from contextlib import suppress

from hook_bridge import Context, KeepGoing, StopContext, SubagentStopContext, Verdict
from hook_bridge_runner import folders

DEFAULT_LIMIT = 5
_KEEP_SECONDS = 7 * 24 * 3600


def bound(ctx: Context, verdicts: list[Verdict], limit: int) -> str | None:
    """Count a stop event. Returns why the agent must stop although a hook would have it go on."""
    if not isinstance(ctx, StopContext | SubagentStopContext):
        return None
    path = _path(ctx)
    wish = next((each for each in verdicts if isinstance(each, KeepGoing)), None)
    if wish is None:
        with suppress(OSError):
            os.unlink(path)
        return None
    try:
        count, _ = _read(path)
        if count > limit and not ctx.continued:  # the last turn was ended by the bound
            count = 0
        _write(path, count + 1, wish.reason)
    except OSError as error:
        why = f"its count cannot be stored ({error.strerror})" if ctx.continued else None
    else:
        why = f"it has been kept going {limit} times in a row" if count >= limit else None
    return why and f"hook-bridge: the agent stops, because {why}. The hook said: {wish.reason}"


def note_prompt(ctx: Context) -> bool:
    """Whether a prompt is only our own continuation coming back. A person's resets the count."""
    if ctx.event != "prompt.submit":
        return False
    with suppress(OSError):
        _, reason = _read(path := _path(ctx))
        if reason and reason in ctx.prompt:
            return reason == ctx.prompt.strip()
        os.unlink(path)
    return False


def _path(ctx: Context) -> str:
    key = json.dumps([ctx.harness, ctx.session_id, ctx.agent_id])
    return folders.state("keep-going", hashlib.sha256(key.encode()).hexdigest())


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
    for entry in list(os.scandir(folder)):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _KEEP_SECONDS:
                os.unlink(entry.path)
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
        json.dump([count, reason], file)
    os.replace(file.name, path)
