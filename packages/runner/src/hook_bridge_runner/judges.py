"""Makes a judge of each declared hook: one that answers in time, or whose failure does."""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from hook_bridge import Context, Verdict, deny, wire
from hook_bridge.combine import Judge
from hook_bridge_runner import hosting, programs
from hook_bridge_runner.declared import Answer, DeclaredHook
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.hook_file import HookFile
from hook_bridge_runner.workers import Workers

T = TypeVar("T")


class HookRun(NamedTuple):
    hook: str
    verdicts: list[Verdict]
    """For a hook that failed: a deny on a gate, and otherwise nothing."""
    seconds: float
    error: str | None = None
    notice: str = ""


class Judges:
    def __init__(self, workers: Workers, gate: bool, deadline: float) -> None:
        self.runs: list[HookRun] = []
        self._workers = workers
        self._gate = gate
        self._deadline = deadline
        self._packed: tuple[Context, bytes] | None = None

    def of(self, hooks: Sequence[DeclaredHook], event: str) -> Iterator[Judge]:
        """In declared order. A file is loaded only when its turn comes."""
        for hook in hooks:
            if path := hook.python_file:
                yield from self._of_file(hook, path, event)
            else:
                task = hook.task or partial(programs.ask, hook.command, hook.folder)
                yield partial(self._judge, hook, hook.command, "programs", task, 0)

    def _of_file(self, hook: DeclaredHook, path: str, event: str) -> Iterator[Judge]:
        started = time.monotonic()
        try:
            file = HookFile.read(path)
            found = self._call(file.neighbourhood, partial(hosting.load, file), hook.seconds(event))
        except HookFailure as failure:
            verdicts = self._failed(hook, hook.command, failure, started)
            yield lambda _: verdicts
            return
        loading = time.monotonic() - started
        for index, (name, events) in enumerate(found):
            if event in events:
                label, task = f"{hook.command} ({name})", partial(hosting.ask, file, index)
                yield partial(self._judge, hook, label, file.neighbourhood, task, loading)

    def _judge(
        self,
        hook: DeclaredHook,
        label: str,
        worker: str,
        task: Callable[[bytes], Answer],
        spent: float,
        ctx: Context,
    ) -> list[Verdict]:
        started = time.monotonic() - spent
        if self._packed is None or self._packed[0] is not ctx:
            self._packed = ctx, pickle.dumps(ctx)
        try:
            answer = self._call(
                worker, partial(task, self._packed[1]), hook.seconds(ctx.event), spent
            )
        except HookFailure as failure:
            return self._failed(hook, label, failure, started)
        verdicts = [wire.read_verdict(each) for each in answer.verdicts]
        self.runs.append(HookRun(label, verdicts, time.monotonic() - started, None, answer.notice))
        return verdicts

    def _call(self, worker: str, task: Callable[[], T], seconds: float, spent: float = 0) -> T:
        own = time.monotonic() + seconds - spent
        try:
            return self._workers.call(worker, task, min(own, self._deadline))
        except TimeoutError:
            if own < self._deadline:
                raise HookFailure(f"timed out after {seconds:g} s") from None
            raise HookFailure("timed out: the harness would not have waited longer") from None

    def _failed(
        self, hook: DeclaredHook, label: str, failure: HookFailure, started: float
    ) -> list[Verdict]:
        message = f"hook-bridge: the hook {label} {failure}."
        verdicts: list[Verdict] = []
        if self._gate and hook.on_error != "defer":
            message += (
                " A guard that fails denies. Tell the user: they can fix the hook, with "
                '`hook-bridge try` to test it, or declare it with "onError": "defer".'
            )
            verdicts.append(deny(message))
        else:
            message += " It was skipped. Fix it, with `hook-bridge try` to test it."
        self.runs.append(HookRun(label, verdicts, time.monotonic() - started, message))
        return verdicts
