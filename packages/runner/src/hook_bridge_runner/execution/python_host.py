"""Inside a worker: loads Python hook files and calls their hooks."""

import json
import os
import pickle
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from hook_bridge import Hook, wire
from hook_bridge.standalone import collecting
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import dependencies, imports
from hook_bridge_runner.execution.declared_hook import Answer, Plan
from hook_bridge_runner.execution.hook_file import HookFile

# What `os.environ` wraps. Going through it for each variable would double the cost of a hook.
_variables: dict[Any, Any] = vars(os.environ)["_data"]


class _Surroundings(NamedTuple):
    """What one file may change in the process, and the next must not inherit."""

    cwd: str
    environment: dict[Any, Any]
    path: list[str]
    argv: list[str]
    main: ModuleType

    @classmethod
    def now(cls) -> "_Surroundings":
        return cls(os.getcwd(), dict(_variables), sys.path[:], sys.argv, sys.modules["__main__"])

    def restore(self, current: "_Surroundings") -> None:
        os.chdir(self.cwd)
        if self.environment != current.environment:
            set_environment(self.environment)
        sys.path[:], sys.argv, sys.modules["__main__"] = self.path, self.argv, self.main


_hooks: dict[str, list[Hook[Any, Any]]] = {}
_left: dict[str | None, _Surroundings] = {}  # by file; under None, as they were at first
_current: str | None = None
_modules: list[ModuleType] = []


def load(file: HookFile) -> list[tuple[str, tuple[str, ...]]]:
    """The name and the events of each hook in `file`."""
    return [(hook.name, hook.events) for hook in _enter(file)]


def ask(file: HookFile, index: int, packed_context: bytes) -> Answer:
    hooks = _enter(file)
    with _blamed_on(file, "raised"):
        # Each hook gets a copy of its own, since `native` and the lists can be changed.
        verdict = hooks[index].dispatch(pickle.loads(packed_context))
        answer = wire.dump(verdict)
        if verdict.is_modify:  # whose arguments can hold anything
            answer = json.loads(json.dumps(answer, allow_nan=False))
        wire.read_verdict(answer)
    return Answer([answer])


def work_ahead(files: Sequence[HookFile], event: str, packed_context: bytes) -> Plan:
    """The calls that the runner would make for `files`, unless one rewrites the Context."""
    for file in files:
        found = yield (file.path, None), partial(load, file)
        for index, (_, events) in enumerate(() if isinstance(found, HookFailure) else found):
            if event in events:
                answer = yield (file.path, index), partial(ask, file, index, packed_context)
                if isinstance(answer, Answer) and answer.verdicts[0]["outcome"] == "modify":
                    return False
    return True


def set_environment(variables: dict[Any, Any]) -> None:
    """Names and values are bytes, except on Windows."""
    export_environment(swap_environment(variables))


def swap_environment(variables: dict[Any, Any]) -> set[Any]:
    """Change what `os.environ` shows, and nothing else yet. Returns the names that have gone."""
    gone = _variables.keys() - variables.keys()
    _variables.clear()
    _variables.update(variables)
    return gone


def export_environment(gone: set[Any]) -> None:
    """After a swap, have child processes and C libraries see the new environment too."""
    for name in gone:
        os.unsetenv(name)
    for name, value in _variables.items():
        os.putenv(name, value)


def forget() -> None:
    """Be again as if no file had been loaded. Only for files of our own, which change nothing."""
    global _current
    release()
    if _left:
        _left[None].restore(_Surroundings.now())
        imports.undo(_left[None].path[0])
    for each in (_hooks, _left, _modules):
        each.clear()
    _current = None


def release() -> None:
    """Drop the files' globals, so that what they left open is flushed and closed."""
    for module in _modules:
        vars(module).clear()


def _enter(file: HookFile) -> list[Hook[Any, Any]]:
    global _current
    if not _left:  # all files of one worker have the same folders and dependencies
        if file.folder:
            os.chdir(file.folder)
        beside = os.path.dirname(file.path)
        imports.prepare(beside, dependencies.ensure(file.needs, beside) if file.needs else None)
    if file.path != _current:
        now = _left[_current] = _Surroundings.now()
        _left.get(file.path, _left[None]).restore(now)
        _current = file.path
    if file.path not in _hooks:
        _hooks[file.path] = _run_file(file)
    return _hooks[file.path]


def _run_file(file: HookFile) -> list[Hook[Any, Any]]:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = file.path
    _modules.append(module)
    sys.argv = [file.path]
    with collecting() as handed_over, _blamed_on(file, "does not load:"):
        try:
            exec(imports.code_of(file.path, file.source), vars(module))
        except SystemExit as error:
            if error.code or not handed_over:  # `sys.exit(guard.run())` is no failure
                raise
    hooks = handed_over or [each for each in vars(module).values() if isinstance(each, Hook)]
    if not hooks:
        raise HookFailure("defines no hook: decorate a function with @hook")
    return list(dict.fromkeys(hooks))


@contextmanager
def _blamed_on(file: HookFile, verb: str) -> Iterator[None]:
    try:
        yield
    except SystemExit as error:
        raise HookFailure(f"exited ({error.code!r:.200}) and gave no verdict") from None
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [index for index, frame in enumerate(frames) if frame.filename == file.path]
        place = f" (line {frames[own[-1]].lineno})" if own else ""
        if own:
            shown = traceback.format_list(frames[own[0] :][-20:])
            print(*shown, sep="", end="", file=sys.__stderr__)
        raise HookFailure(f"{verb} {type(error).__name__}: {error!s:.300}{place}") from None
