"""Inside a worker: loads Python hook files and calls their hooks."""

import json
import os
import pickle
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from hook_bridge import Hook, Verdict, wire
from hook_bridge.combine import REWRITES
from hook_bridge.standalone import collecting
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import dependencies
from hook_bridge_runner.execution.declared_hook import HookOutput
from hook_bridge_runner.execution.head_start import HeadStart
from hook_bridge_runner.execution.hook_file import HookFile
from hook_bridge_runner.execution.imports import Importer
from hook_bridge_runner.execution.messages import TaskSequence
from hook_bridge_runner.execution.programs import Programs
from hook_bridge_runner.execution.state_files import StateRequest, States
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.system import environment

_SLOW_SECONDS = 0.003


class _Surroundings(NamedTuple):
    """What one hook file may change in the process, and the next file must not inherit."""

    cwd: str
    variables: environment.Variables
    path: list[str]
    argv: list[str]
    main: ModuleType

    @classmethod
    def now(cls, fallback_cwd: str) -> "_Surroundings":
        cwd, variables = _current_folder() or fallback_cwd, environment.snapshot()
        return cls(cwd, variables, sys.path[:], sys.argv, sys.modules["__main__"])

    def restore(self, current: "_Surroundings", fallback_cwd: str) -> None:
        _enter_first_of(self.cwd, fallback_cwd)
        if self.variables != current.variables:
            environment.replace(self.variables)
        sys.path[:], sys.argv, sys.modules["__main__"] = self.path, self.argv, self.main


def _current_folder() -> str | None:
    """None if a hook has deleted the current folder."""
    try:
        return os.getcwd()
    except OSError:
        return None


def _enter_first_of(*folders: str) -> None:
    for folder in folders:
        with suppress(OSError):
            os.chdir(folder)
            return


def _become_main(file: HookFile) -> ModuleType:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = file.path
    sys.argv = [file.path]
    return module


class _LoadedFiles:
    """The hook files of one worker, which all have the same folders and dependencies."""

    def __init__(self, first: HookFile) -> None:
        if first.folder:
            os.chdir(first.folder)
        beside = os.path.dirname(first.path)
        installed = dependencies.ensure(first.needs, beside) if first.needs else None
        self.importer = Importer(beside, installed)
        self._hooks: dict[str, list[Hook[Any, Any]]] = {}
        self._early_mains: dict[str, ModuleType] = {}
        """By path: the module that a file will run in, which its libraries have already seen."""
        self._start = _Surroundings.now(os.curdir)
        self._current = first.path
        self._left: dict[str, _Surroundings] = {}
        """The surroundings of each file, as they were when another file took over."""
        self.imported: dict[str, tuple[HookFile, set[str]]] = {}
        """By path: each file, and the modules that loading it has added."""
        self.import_seconds = 0.0

    def enter(self, file: HookFile) -> list[Hook[Any, Any]]:
        """Give the process the surroundings of `file`, and return the file's hooks."""
        self._switch_to(file)
        if file.path not in self._hooks:
            with self._noting_imports(file):
                self._hooks[file.path] = self._run(file)
        return self._hooks[file.path]

    def import_early(self, file: HookFile, modules: set[str]) -> None:
        from hook_bridge_runner.execution import early_imports

        self._switch_to(file)
        self._early_mains[file.path] = _become_main(file)
        self.importer.is_early = True
        with self._noting_imports(file), _blamed_on(file, "does not load:"):
            early_imports.run(file.source, modules)
        self.importer.is_early = False
        if self.importer.modules:  # the library has caught the error
            raise HookFailure("has a library that imports a module of the user's")

    def _switch_to(self, file: HookFile) -> None:
        if file.path != self._current:
            now = self._left[self._current] = _Surroundings.now(self._start.cwd)
            self._left.get(file.path, self._start).restore(now, self._start.cwd)
            self._current = file.path

    @contextmanager
    def _noting_imports(self, file: HookFile) -> Iterator[None]:
        count, started = len(sys.modules), time.process_time()
        yield
        if (added := len(sys.modules) - count) > 0:
            self.import_seconds += time.process_time() - started
            _, names = self.imported.setdefault(file.path, (file, set()))
            names.update(list(sys.modules)[-added:])

    def leave_deleted_folder(self) -> None:
        if _current_folder() is None:
            _enter_first_of(self._start.cwd)

    def undo(self) -> None:
        self._start.restore(_Surroundings.now(self._start.cwd), self._start.cwd)
        self.importer.undo()

    def _run(self, file: HookFile) -> list[Hook[Any, Any]]:
        module = self._early_mains.pop(file.path, None) or _become_main(file)
        with collecting() as handed_over, _blamed_on(file, "does not load:"):
            try:
                exec(self.importer.code_of(file.path, file.source), vars(module))
            except SystemExit as error:
                if error.code or not handed_over:  # `sys.exit(guard.run())` is no failure
                    raise
            finally:
                self.importer.modules.append(module)
        hooks = handed_over or [each for each in vars(module).values() if isinstance(each, Hook)]
        if not hooks:
            raise HookFailure("defines no hook: decorate a function with @hook")
        return list(dict.fromkeys(hooks))


class Host:
    """All that a worker remembers from one task to the next."""

    def __init__(self) -> None:
        self._files: _LoadedFiles | None = None
        self._has_called_a_hook = False
        self.states = States()
        self.programs = Programs()

    def load(self, file: HookFile) -> list[tuple[str, tuple[str, ...]]]:
        """The name and the events of each hook in `file`."""
        return [(hook.name, hook.events) for hook in self._enter(file)]

    def ask(
        self,
        file: HookFile,
        index: int,
        options: Json | None,
        packed_context: bytes,
        state: StateRequest,
    ) -> HookOutput:
        """Call the hook at `index` of `file` with a pickled Context."""
        hooks = self._enter(file)
        self._has_called_a_hook = True
        # Each hook gets a copy of its own, since `native` and the lists can be changed.
        ctx = pickle.loads(packed_context)
        if options:
            ctx.__dict__["options"] = options
        with _blamed_on(file, "raised"), self.states.use(ctx, file.path, state) as use:
            use.give_to(ctx)
            verdicts = [_checked_json(each) for each in hooks[index].verdicts(ctx)]
            return HookOutput(verdicts, None, use.save())

    def head_start(self) -> HeadStart | None:
        """What a standby could do ahead for the same hooks, if that would save any time."""
        files = self._files
        slow = [*files.imported.values()] if files and files.import_seconds > _SLOW_SECONDS else []
        programs = self.programs.slow_to_start
        return HeadStart(slow, programs) if slow or programs else None

    def import_early(self, file: HookFile, modules: set[str]) -> list[str]:
        """Import what `file` starts with. Returns the local sources of its dependencies."""
        self._files = self._files or _LoadedFiles(file)
        self._files.import_early(file, modules)
        beside = os.path.dirname(file.path)
        return [*map(str, dependencies.local_sources(file.needs, beside))] if file.needs else []

    def unload_modules(self) -> None:
        """Drop the globals of the user's modules, so that what they hold is closed.

        The newest go first, so an object's finalizer can still use the names defined earlier.
        """
        while self._files and self._files.importer.modules:
            names = vars(self._files.importer.modules.pop())
            while names:
                names.popitem()

    def reset(self) -> None:
        """Forget the loaded files. This is enough only for our sample, which changes nothing."""
        if self._files:
            self._files.undo()
        self._files, self._has_called_a_hook = None, False

    def _enter(self, file: HookFile) -> list[Hook[Any, Any]]:
        self._files = self._files or _LoadedFiles(file)
        if self._has_called_a_hook:
            self._files.leave_deleted_folder()
        return self._files.enter(file)


def _checked_json(verdict: Verdict) -> Json:
    dumped = wire.dump(verdict)
    if verdict.is_modify:  # a tool's arguments can hold values that are not JSON
        dumped = json.loads(json.dumps(dumped, allow_nan=False))
    wire.decode_verdict(dumped)
    return dumped


def tasks_for(
    files: Sequence[tuple[HookFile, Json | None]], event: str, packed: bytes, state: StateRequest
) -> TaskSequence:
    """The calls that the runner would make for these files and options, while the Context stands.

    A rewrite changes the Context, and so may a failure, after which output can be withheld.
    """
    for file, options in files:
        found = yield (file.path, None), partial(Host.load, file=file)
        if isinstance(found, HookFailure):
            return
        for index in (index for index, (_, events) in enumerate(found) if event in events):
            ask = partial(Host.ask, file=file, index=index, options=options)
            output = yield (file.path, index), partial(ask, packed_context=packed, state=state)
            if isinstance(output, HookFailure):
                return
            if any(each["outcome"] in REWRITES for each in output.verdicts):
                return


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
