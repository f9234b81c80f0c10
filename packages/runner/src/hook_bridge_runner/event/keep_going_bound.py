"""Limits how often `keep_going` continues the agent, since some harnesses have no limit.

Some harnesses send a continuation's text back to us as a prompt. That prompt is called an echo.
"""

import json
import os
import shutil
from contextlib import suppress
from typing import NamedTuple

from hook_bridge import Context, KeepGoing, StopContext, SubagentStopContext, Verdict
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.system import folders

DEFAULT_LIMIT = 5
_KEEP_SECONDS = 7 * 24 * 3600
_ECHOED = ".echoed"
"""The suffix of an empty file which says that an entry has had the last continuation's echo."""


class Bound(NamedTuple):
    limit: int
    owner: str
    """The entry that is calling. With one shared count, an entry that defers would reset all."""

    def with_continued(self, firing: Firing) -> Firing:
        """Give a stop the field `continued` from our own count, if its payload does not say."""
        ctx = firing.ctx
        if not isinstance(ctx, StopContext | SubagentStopContext) or any(
            each.generic == "continued" for each in firing.event.fields
        ):
            return firing
        with suppress(OSError):
            count, _ = _read(self._path(ctx))
            ctx = ctx.model_copy(update={"continued": 0 < count <= self.limit})
        return firing._replace(ctx=ctx)

    def apply(self, ctx: Context, verdicts: list[Verdict]) -> str | None:
        """Count a stop. Returns why the agent must stop although a hook wants it to go on."""
        if not isinstance(ctx, StopContext | SubagentStopContext):
            return None
        path = self._path(ctx)
        wish = next((each for each in verdicts if isinstance(each, KeepGoing)), None)
        if wish is None:
            with suppress(OSError):
                os.unlink(path)
            return None
        try:
            count, _ = _read(path)
            if count > self.limit and not ctx.continued:  # the bound ended the last turn
                count = 0
            # A reason that is not sent cannot come back as a prompt, so it is not stored.
            _write(path, count + 1, wish.reason if count < self.limit else "")
            _expect_echo(_folder(ctx))
        except OSError as error:
            why = f"its count cannot be stored ({error.strerror})" if ctx.continued else None
        else:
            why = f"it has been kept going {self.limit} times in a row" * (count >= self.limit)
        if not why:
            return None
        return f"hook-bridge: the agent stops, because {why}. The hook said: {wish.reason}"

    def _path(self, ctx: Context) -> str:
        """A subagent's stop must not reset the main count, even if it has no `agent_id`."""
        return os.path.join(_folder(ctx), folders.digest((self.owner, ctx.event)))

    def note_prompt(self, ctx: Context) -> bool:
        """Whether a prompt is only the echo of our own continuation, which hooks must not judge.

        A prompt that holds no continuation's text is a person's, and resets the counts. Any other
        prompt leaves the counts alone, because an echo taken for a person would lift the bound.
        """
        if ctx.event != "prompt.submit":
            return False
        with suppress(OSError):
            folder, reasons = _folder(ctx), last_continuations(ctx)
            if any(reason and reason in ctx.prompt for reason in reasons):
                rest = ctx.prompt
                for reason in reasons:
                    rest = rest.replace(reason, "")
                may_be_echo = not rest.strip() and ADAPTERS[ctx.harness].echoes_continuation
                return may_be_echo and self._claim_echo(folder)
            shutil.rmtree(folder)
        return False

    def _claim_echo(self, folder: str) -> bool:
        """A continuation comes back once to each entry. The same text again is a person's."""
        try:
            with open(os.path.join(folder, folders.digest(self.owner) + _ECHOED), "xb"):
                return True
        except FileExistsError:
            return False


def last_continuations(ctx: Context) -> list[str]:
    """The texts with which hooks have last kept this agent going. Raises OSError if none has."""
    folder = _folder(ctx)
    return [_read(os.path.join(folder, name))[1] for name in os.listdir(folder)]


def _expect_echo(folder: str) -> None:
    for name in os.listdir(folder):
        if name.endswith(_ECHOED):
            with suppress(FileNotFoundError):  # another entry is handling the same stop
                os.unlink(os.path.join(folder, name))


def _folder(ctx: Context) -> str:
    return folders.state("keep-going", folders.digest((ctx.harness, ctx.session_id, ctx.agent_id)))


def _read(path: str) -> tuple[int, str]:
    try:
        count, reason = json.loads(folders.read(path))
        return int(count), str(reason).strip()
    except (FileNotFoundError, ValueError, TypeError):
        return 0, ""


def _write(path: str, count: int, reason: str) -> None:
    folder = os.path.dirname(path)
    folders.keep_session(folder, _KEEP_SECONDS)
    folders.replace(path, json.dumps([count, reason]).encode())
