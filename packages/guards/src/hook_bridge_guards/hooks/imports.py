"""Finds the local modules that hooks import, in Python and JavaScript."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk, paths
from hook_bridge_guards.targets.disk import text_of

_MAX_FILES = 200
_SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
MODULE_ENDINGS = (".py", ".json", *_SCRIPTS)

_PYTHON_IMPORT = Regex(
    r"(?m)(?:^|[;:])[ \t]{0,80}(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]{0,4000}|[^\n#;]*)"
)
_SCRIPT_IMPORT = Regex(
    r"""\b(?:from|import|require)[\s(]{0,20}["'`](\.{1,2}(?:/[^"'`\n]*)?)["'`]"""
)


def modules_of(hooks: Iterable[str]) -> set[str]:
    """The files that the hooks import, and those that they would import if someone made them."""
    found: set[str] = set()
    waiting = [(each, os.path.dirname(each)) for each in hooks]
    for file, root in waiting:  # which grows
        if file.endswith(_SCRIPTS):
            imported = _by_script(file)
        else:
            imported = _by_python(file, root) if file.endswith(".py") else iter(())
        for each in imported:
            if each not in found and len(waiting) < _MAX_FILES and disk.is_file(each):
                waiting.append((each, root))
            found.add(each)
    return found


def _by_python(file: str, root: str) -> Iterator[str]:
    for package, names in _PYTHON_IMPORT.findall(text_of(file).replace("\\\n", " ")):
        listed = re.findall(r"(?:^|[,(])\s*([\w.]+)", re.sub(r"#.*", "", names))
        dots = len(package) - len(package.lstrip("."))
        start = paths.located("../" * dots, file) if dots else root
        for module in [f"{package}.{each}" for each in listed] or [package]:
            yield from _python_files(start, module)


def _python_files(folder: str, module: str) -> Iterator[str]:
    for name in filter(None, module.split(".")):
        folder = posixpath.join(folder, name)
        yield from (f"{folder}.py", f"{folder}/__init__.py")
        if not disk.is_folder(folder):
            return


def _by_script(file: str) -> Iterator[str]:
    for name in _SCRIPT_IMPORT.findall(text_of(file)):
        path = paths.located(name, paths.parent(file))
        stem = (
            os.path.splitext(path)[0] if path.endswith(_SCRIPTS) else path
        )  # `a.js` may be `a.ts`
        yield path
        yield from (each + end for each in (stem, f"{path}/index") for end in (*_SCRIPTS, ".json"))
