"""Sees that only an administrator can write what a managed install runs, and all can read it."""

import json
import os
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.launcher import managed_command
from hook_bridge_registry.model.declaration import BRIDGE
from hook_bridge_registry.model.registry_file import RegistryFile
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution import dependencies
from hook_bridge_runner.execution.hook_file import HookFile
from hook_bridge_runner.policy import managed, review
from hook_bridge_runner.policy.hooks import PolicyHooks
from hook_bridge_runner.system import ownership

_HOW_TO_INSTALL = (
    "Install hook-bridge as root, on the system's Python, from a clone or a wheel: "
    "`sudo /usr/bin/python3 -m venv /opt/hook-bridge`, "
    "`sudo /opt/hook-bridge/bin/pip install SOURCE`. Then run /opt/hook-bridge/bin/hook-bridge."
)
_HOW_TO_OWN = "Give it to root (`chown root`), and let nobody else write it (`chmod go-w`)."
_LIST_IMPORTS = """
import importlib.util, json, sys
ours = [importlib.util.find_spec(name).submodule_search_locations[0] for name in sys.argv[1:]]
print(json.dumps([*sys.path, *ours]))
"""
_PACKAGES = ("hook_bridge", "hook_bridge_guards", "hook_bridge_runner")


@contextmanager
def writing(scope: InstallScope) -> Iterator[None]:
    """Have all that is written meanwhile be readable by every user, and writable by none."""
    if os.geteuid() != 0:
        raise RegistryError(f"Only an administrator can change {scope.root}. Run this with sudo.")
    # Root must not follow a link that another user has put there.
    ours = map(str, (scope.root, scope.receipt.parent, scope.receipt))
    _refuse(filter(None, map(ownership.weakness, ours)), _HOW_TO_OWN)
    before = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(before)
        for path in (str(scope.root), str(scope.registry), *_tree(str(scope.receipt.parent))):
            _let_all_read(path)


def check(scope: InstallScope, registry: RegistryFile) -> None:
    """Raises RegistryError if a user could change what the entries would run."""
    if script := next((each for each in registry.hooks if each.protocol != BRIDGE), None):
        raise RegistryError(
            f"{scope.registry}: {script} is a native script, and a managed registry can hold only "
            "bridge hooks. Put it in its harness's own administrator file."
        )
    check_runner()
    _refuse(_weaknesses(managed.files_of(registry.policy)), _HOW_TO_OWN)
    _refuse(filter(None, map(ownership.weakness, _settings(scope, registry))), _HOW_TO_OWN)


def check_hook(path: Path) -> None:
    _refuse(_weaknesses([str(path.absolute().parent)]), _HOW_TO_OWN)


def check_runner() -> None:
    _refuse(_weaknesses(_installation()), _HOW_TO_INSTALL)


def unreadable(scope: InstallScope, registry: RegistryFile) -> list[str]:
    """What users need and cannot read, each as a sentence."""
    needed = [*_installation(), *managed.files_of(registry.policy), *_settings(scope, registry)]
    closed = (
        place
        for path in needed
        for place, found in ownership.way_to(path)
        if not found.st_mode & (stat.S_IXOTH if stat.S_ISDIR(found.st_mode) else stat.S_IROTH)
    )
    return [
        f"Other users cannot read {each}, so the managed hooks cannot judge their calls."
        for each in dict.fromkeys(closed)
    ]


def prepare(registry: RegistryFile) -> None:
    """Let users read the hooks' code, and install its dependencies, which no user's event can."""
    policy = registry.policy
    root = Path(policy.root)
    for code in {*map(Path, managed.files_of(policy)), *root.rglob("*.py")}:
        for each in (code, *code.parents):
            if each.resolve().is_relative_to(root):
                _let_all_read(str(each))
    for source in policy.sources:
        for command, _ in review.declared_in(source):
            path = PolicyHooks(policy).declared(command, source=source).python_file
            try:
                if path and (needs := HookFile.read(path).needs):
                    dependencies.ensure(needs, os.path.dirname(path))
            except HookFailure as failure:
                raise RegistryError(f"The hook {command} {failure}.") from None


def _settings(scope: InstallScope, registry: RegistryFile) -> list[str]:
    harnesses = Harness.known(registry.agents, scope)
    return [str(scope.native_file(each.config)) for each in harnesses if each.config.managed]


@cache
def _installation() -> list[str]:
    """The interpreter, the runner, and each place from which those import."""
    command = [*managed_command.interpreter(), "-c", _LIST_IMPORTS, *_PACKAGES]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        cause = "finds hook-bridge only through PYTHONPATH or a user's own folder"
        raise RegistryError(f"{sys.executable} {cause}. {_HOW_TO_INSTALL}")
    # Python looks for this file beside itself and one folder up, and it names the standard library.
    folder = os.path.dirname(sys.executable)
    settings = [os.path.join(each, "pyvenv.cfg") for each in (folder, os.path.dirname(folder))]
    imported = json.loads(done.stdout.splitlines()[-1])
    return [sys.executable, managed_command.runner(), *settings, *imported]


def _weaknesses(paths: Iterable[str]) -> Iterator[str]:
    """Of each path, of the way to it, and of all that is below it, also through links."""
    waiting, seen = list(paths), set[str]()
    for top in waiting:
        if cause := ownership.weakness(top):
            yield cause
        if (top := os.path.realpath(top)) in seen:
            continue
        for path in _tree(top):
            seen.add(path)
            with suppress(FileNotFoundError):
                if stat.S_ISLNK((found := os.lstat(path)).st_mode):
                    waiting.append(path)
                elif cause := ownership.weakness_of(path, found):
                    yield cause


def _tree(top: str) -> Iterator[str]:
    yield top
    for folder, folders, files in os.walk(top):
        # The base interpreter's packages count only if they are on the path, and so are a `top`.
        folders[:] = [each for each in folders if each != "site-packages"]
        yield from (os.path.join(folder, name) for name in (*folders, *files))


def _refuse(causes: Iterable[str], remedy: str) -> None:
    if cause := next(iter(causes), None):
        raise RegistryError(f"{cause}, so a user could change the managed policy. {remedy}")


def _let_all_read(path: str) -> None:
    with suppress(FileNotFoundError):
        mode = os.lstat(path).st_mode
        wanted = mode | (0o055 if mode & stat.S_IXUSR else 0o044)
        if wanted != mode and not stat.S_ISLNK(mode):
            os.chmod(path, stat.S_IMODE(wanted))
