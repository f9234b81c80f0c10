"""Turns each declared hook into a judge, which is a function from a Context to verdicts.

A judge always returns in time. If its hook fails or is late, the failure rules give the verdicts.
"""

import math
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from hook_bridge import EVENTS, Context, Verdict
from hook_bridge.combine import REWRITES, Judge
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution import guard_host, python_host
from hook_bridge_runner.execution.declared_hook import DeclaredHook, HookOutput
from hook_bridge_runner.execution.hook_file import HookFile
from hook_bridge_runner.execution.hook_runs import HookRun, record
from hook_bridge_runner.execution.messages import TaskBatch
from hook_bridge_runner.execution.python_host import Host
from hook_bridge_runner.execution.state_files import StateRequest
from hook_bridge_runner.execution.workers import HookSource, Workers

T = TypeVar("T")


class _Call(NamedTuple):
    worker: str
    key: object = None
    spent: float = 0
    """The seconds that loading the hook's file has taken from the hook's timeout."""


def _read(hook: DeclaredHook) -> HookFile | HookFailure | None:
    try:
        return HookFile.read(path, hook.folder) if (path := hook.python_file) else None
    except HookFailure as failure:
        return failure


def _source(hook: DeclaredHook, file: HookFile | HookFailure | None) -> HookSource:
    return HookSource(hook.command, hook.folder, file.source if isinstance(file, HookFile) else b"")


def _ask_program(
    hook: DeclaredHook, host: Host, packed_context: bytes, state: StateRequest
) -> HookOutput:
    if hook.task:
        return hook.task(packed_context)
    return host.programs.ask(hook, packed_context, host.states, state)


class WorkerJudges:
    """The judges that run declared hooks in workers."""

    def __init__(
        self,
        hooks_for: Callable[[Firing], Sequence[DeclaredHook]],
        workers: Workers,
        *,
        deadline: float = math.inf,
        stores_state: bool = True,
    ) -> None:
        """`deadline` is for all hooks together, on the monotonic clock."""
        self.runs: list[HookRun] = []
        self._hooks_for = hooks_for
        self._workers = workers
        self._deadline = deadline
        self._state = StateRequest(stores_state)
        self._packed: tuple[Context, bytes] | None = None

    def of(self, firing: Firing) -> Iterator[tuple[Context, Iterator[Judge]]]:
        """Each Context of `firing` that must be judged, with its judges in declared order."""
        hooks = self._hooks_for(firing)
        for ctx in firing.contexts:
            yield ctx, self._of_context(hooks, ctx)
            if any(hook.task for hook in hooks):  # a native script has been shown all parts at once
                return

    def printed(self) -> bytes:
        return self._workers.printed()

    def _of_context(self, hooks: Sequence[DeclaredHook], ctx: Context) -> Iterator[Judge]:
        read = [(hook, _read(hook)) for hook in hooks if not hook.is_guard]
        self._workers.expect([_source(*each) for each in read])
        if guards := [hook for hook in hooks if hook.is_guard]:
            # Guards come first. They use the worker of the first other hook, which saves a fork.
            worker = getattr(read[0][1] if read else None, "neighbourhood", "programs")
            if self._workers.has_standby(str(worker)):  # it has the hook's modules already
                worker = "guards"
            for together in [guards] if EVENTS[ctx.event].gate else [[each] for each in guards]:
                yield partial(self._ask_guards, together, str(worker))
        for worker, group in groupby(read, lambda each: getattr(each[1], "neighbourhood", None)):
            pairs = list(group)
            if worker and self._is_sure_to_ask():
                files = [(file, hook.options) for hook, file in pairs if isinstance(file, HookFile)]
                tasks = partial(
                    python_host.tasks_for, files, ctx.event, self._pack(ctx), self._state
                )
                self._workers.start_batch(worker, TaskBatch(tasks), self._deadline)
            for hook, file in pairs:
                if file:
                    yield from self._of_file(hook, file, ctx.event)
                else:
                    task = partial(_ask_program, hook)
                    yield self._judge_for(hook, hook.command, _Call("programs"), task)

    def _ask_guards(self, guards: list[DeclaredHook], worker: str, ctx: Context) -> list[Verdict]:
        self._workers.prepare(worker, self._deadline)
        started = time.monotonic()
        named = [(each.command, each.options or {}) for each in guards]
        task = partial(guard_host.ask, named, self._pack(ctx))
        try:
            answers = self._call(_Call(worker), task, guards[0].seconds(ctx.event))
        except HookFailure as failure:
            answers = [guard_host.Answer(failure, time.monotonic() - started)] * len(guards)
        return [
            verdict
            for guard, answer in zip(guards, answers, strict=True)
            for verdict in self._record(guard, guard.command, ctx.event, *answer)
        ]

    def _is_sure_to_ask(self) -> bool:
        is_rewritten = any(each.outcome in REWRITES for run in self.runs for each in run.verdicts)
        return not is_rewritten and time.monotonic() < self._deadline

    def _of_file(
        self, hook: DeclaredHook, file: HookFile | HookFailure, event: str
    ) -> Iterator[Judge]:
        started = time.monotonic()
        try:
            if isinstance(file, HookFailure):
                raise file
            self._workers.prepare(file.neighbourhood, self._deadline)
            call, started = _Call(file.neighbourhood, (file.path, None)), time.monotonic()
            found = self._call(call, partial(Host.load, file=file), hook.seconds(event))
        except HookFailure as failure:
            verdicts = self._record(hook, hook.command, event, failure, time.monotonic() - started)
            yield lambda _: verdicts
            return
        loading = time.monotonic() - started
        for index, (name, events) in enumerate(found):
            if event in events:
                call = _Call(file.neighbourhood, (file.path, index), loading)
                task = partial(Host.ask, file=file, index=index, options=hook.options)
                yield self._judge_for(hook, f"{hook.command} ({name})", call, task)

    def _pack(self, ctx: Context) -> bytes:
        if self._packed is None or self._packed[0] is not ctx:
            self._packed = ctx, pickle.dumps(ctx)
        return self._packed[1]

    def _judge_for(
        self, hook: DeclaredHook, label: str, call: _Call, task: Callable[..., HookOutput]
    ) -> Judge:
        state = self._state

        def judge(ctx: Context) -> list[Verdict]:
            nonlocal state
            self._workers.prepare(call.worker, self._deadline)
            started = time.monotonic() - call.spent
            output: HookOutput | HookFailure
            try:
                ask = partial(task, packed_context=self._pack(ctx), state=state)
                output = self._call(call, ask, hook.seconds(ctx.event))
                state = StateRequest(state.is_stored, output.state_change)
            except HookFailure as failure:
                output = failure
            return self._record(hook, label, ctx.event, output, time.monotonic() - started)

        return judge

    def _call(self, call: _Call, task: Callable[[Host], T], seconds: float) -> T:
        own = time.monotonic() + seconds - call.spent
        try:
            return self._workers.call(call.worker, task, min(own, self._deadline), call.key)
        except TimeoutError:
            if own < self._deadline:
                raise HookFailure(f"timed out after {seconds:g} s") from None
            raise HookFailure("timed out: the harness would not have waited longer") from None

    def _record(
        self,
        hook: DeclaredHook,
        label: str,
        event: str,
        output: HookOutput | HookFailure,
        seconds: float,
    ) -> list[Verdict]:
        self.runs.append(run := record(hook, label, event, output, seconds))
        return run.verdicts
