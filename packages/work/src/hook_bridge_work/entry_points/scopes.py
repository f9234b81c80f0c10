"""`session`, `step` and `preflight`: work that lasts as long as a block or a call."""

import inspect
import os
import sys
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, TypeVar, cast, overload

from hook_bridge_work.entry_points import heartbeats, nesting
from hook_bridge_work.entry_points.active import LOCK, ActiveWork
from hook_bridge_work.entry_points.starting import go_on_as, start_session, start_step
from hook_bridge_work.errors import WorkError
from hook_bridge_work.record.classifier import UNKNOWN

F = TypeVar("F", bound=Callable[..., Any])


class Scope:
    """A context manager, also an asynchronous one, and a decorator. It can be used many times."""

    def __init__(self, start: Callable[[str], ActiveWork], name: str | None) -> None:
        self._start, self._name = start, name
        self._blocks: list[tuple[nesting.Entered, ActiveWork]] = []

    def __enter__(self) -> ActiveWork:
        work = self._start(self._name or os.path.basename((sys.argv or [""])[0]) or "python")
        heartbeats.keep(work)
        self._blocks.append((nesting.enter(work), work))
        return work

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        with LOCK:
            strand = nesting.this_strand()
            block = ([each for each in self._blocks if each[0].strand == strand] or self._blocks)[
                -1
            ]
            self._blocks.remove(block)
        _end(block[1], error)
        nesting.leave(block[0])

    async def __aenter__(self) -> ActiveWork:
        return self.__enter__()

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.__exit__(kind, error, traceback)

    def __call__(self, function: F) -> F:
        """The work has the function's name, unless it was given one."""
        name = self._name or getattr(function, "__qualname__", type(function).__name__)
        name = name.rpartition("<locals>.")[2]

        def call(*args: Any, **kwargs: Any) -> Any:
            with Scope(self._start, name):
                return function(*args, **kwargs)

        async def await_(*args: Any, **kwargs: Any) -> Any:
            with Scope(self._start, name):
                return await function(*args, **kwargs)

        def iterate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            with _Pausable(self._start(name)) as work:
                inner = function(*args, **kwargs)
                resume, value = inner.send, None
                while True:
                    try:
                        with work.resumed():
                            item = resume(value)
                    except StopIteration as stop:
                        return stop.value
                    try:
                        resume, value = inner.send, (yield item)
                    except BaseException as error:
                        resume, value = inner.throw, error

        async def iterate_async(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
            with _Pausable(self._start(name)) as work:
                inner = function(*args, **kwargs)
                resume, value = inner.asend, None
                while True:
                    try:
                        with work.resumed():
                            item = await _unseen_by_the_loop(resume, value)
                    except StopAsyncIteration:
                        return
                    try:
                        resume, value = inner.asend, (yield item)
                    except BaseException as error:
                        resume, value = inner.athrow, error

        wrapper: Callable[..., Any] = call
        if inspect.isasyncgenfunction(function):
            wrapper = iterate_async
        elif inspect.isgeneratorfunction(function):
            wrapper = iterate
        elif inspect.iscoroutinefunction(function):
            wrapper = await_
        return cast(F, wraps(function)(wrapper))


def _unseen_by_the_loop(resume: Callable[[Any], Any], value: Any) -> Any:
    """Hide a wrapped generator from the loop, which would close it and its wrapper at once."""
    hooks = sys.get_asyncgen_hooks()
    sys.set_asyncgen_hooks(None, lambda _: None)
    try:
        return resume(value)
    finally:
        sys.set_asyncgen_hooks(*hooks)


class _Pausable:
    """A generator's work: open from its first item to its last, and current only while it runs."""

    def __init__(self, work: ActiveWork) -> None:
        self._work = self._innermost = work

    def __enter__(self) -> "_Pausable":
        heartbeats.keep(self._work)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        _end(self._work, error)

    @contextmanager
    def resumed(self) -> Iterator[None]:
        before = nesting.enter(self._innermost)
        try:
            yield
        finally:
            left = nesting.leave(before)
            self._innermost = left if left and left is not before.in_context else self._work


def _end(work: ActiveWork, error: BaseException | None) -> None:
    heartbeats.release(work)
    # click and typer leave by an exception of their own.
    code = (error.code or 0) if isinstance(error, SystemExit) else getattr(error, "exit_code", None)
    code = int(code) if isinstance(code, int) else None
    if error is None or isinstance(error, GeneratorExit) or code == 0:
        work.complete()
    else:
        work.fail(error, exit_code=code)


@overload
def session(name: F, /) -> F: ...
@overload
def session(name: str | None = None, *, role: str | None = None) -> Scope: ...
def session(name: Any = None, *, role: str | None = None) -> Any:
    """A group of steps. Inside other work, it is a step of that."""
    start = partial(start_session, role=role)
    return Scope(start, None)(name) if callable(name) else Scope(start, name)


@overload
def step(name: F, /) -> F: ...
@overload
def step(
    name: str | None = None,
    *,
    role: str | None = None,
    work_class: str = UNKNOWN,
    file_change_expected: bool | None = None,
    parent: ActiveWork | None = None,
) -> Scope: ...
def step(
    name: Any = None,
    *,
    role: str | None = None,
    work_class: str = UNKNOWN,
    file_change_expected: bool | None = None,
    parent: ActiveWork | None = None,
) -> Any:
    """A step of `parent`, or of the current work, or else in a session of its own."""
    start = partial(
        start_step,
        role=role,
        work_class=work_class,
        file_change_expected=file_change_expected,
        parent=parent,
    )
    return Scope(start, None)(name) if callable(name) else Scope(start, name)


def preflight(role: str, name: str | None = None, *, register: bool = True) -> Scope:
    """Make sure that what follows is the work of `role`.

    If the current work is open and of that role, it goes on. Otherwise a step is registered,
    or with `register=False` WorkError is raised.
    """
    if not isinstance(role, str) or not role.strip():
        raise TypeError('preflight needs a role, as in preflight("Developer")')

    def start(name: str) -> ActiveWork:
        if same := go_on_as(role):
            return same
        found = nesting.current()
        if not register:
            instead = f"the current work is that of {found.role}" if found else "there is none"
            raise WorkError(
                f"{name} needs work of the role {role}, but {instead}. "
                f"Start it with `hook-bridge work run --role {role!r} -- ...`, or in a step."
            )
        return start_step(name, role=role, parent=found, may_be_inspection=False)

    return Scope(start, name)
