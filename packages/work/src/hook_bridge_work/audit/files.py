"""Lists the files that are the project's own."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from hook_bridge_runner.project import registry
from hook_bridge_work import settings
from hook_bridge_work.errors import WorkError

_VENDORED = re.compile(
    r"(?:^|/)(?:node_modules|_?vendor(?:ed)?|third[_-]?party|site-packages|__pycache__"
    r"|\.(?:agnos|git|nox|tox|venv|yarn))/|(?:^|/)(?:gradlew|mvnw)$"
)
_BUILT = ("build", "dist")


def list_files(root: str, left_out: Sequence[str]) -> list[str]:
    """The files' paths from `root`, without links and hooks: the runner records a hook's runs."""
    paths = [each for each in _from_git(root) or _walk(root) if not _VENDORED.search(each)]
    environments = tuple(p.removesuffix("pyvenv.cfg") for p in paths if p.endswith("/pyvenv.cfg"))
    patterns = [*left_out, *(f"{each.rstrip('/')}/*" for each in left_out)]
    hooks = set(_hook_words(root))
    return sorted(
        path
        for path in set(paths) - hooks
        if not path.startswith(environments)
        and not any(fnmatchcase(path, each) for each in patterns)
        and os.path.isfile(whole := os.path.join(root, path))
        and not os.path.islink(whole)
    )


def _from_git(root: str) -> list[str]:
    # A file system monitor is a program of the repository's choosing.
    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-zco", "--exclude-standard"]
    try:
        done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return []
    return os.fsdecode(done.stdout).split("\0")[:-1]


def _walk(root: str) -> Iterator[str]:
    for folder, inner, names in os.walk(root):
        built = _BUILT if folder == root else ()
        inner[:] = [e for e in inner if not _VENDORED.search(f"{e}/") and e not in built]
        for name in names:
            yield os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/")


def _hook_words(root: str) -> Iterator[str]:
    """The words of the declared hooks' commands that may be their files."""
    with suppress(WorkError, AttributeError, LookupError, TypeError):
        for hook in registry.listed(settings.registry_in(root)):
            command = hook.handler.get("command") or ""
            yield registry.from_root(command)  # a bridge hook's path needs no quotes
            with suppress(ValueError):  # a script comes first, or after its interpreter
                yield from map(registry.from_root, shlex.split(command)[:2])
