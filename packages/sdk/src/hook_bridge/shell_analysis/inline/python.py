"""Finds the commands that Python code starts, and the files that it opens or removes."""

import ast
import posixpath
import re
import shlex
import warnings
from collections import Counter

from hook_bridge._access import DELETES, EDITS, NAMES, READS, WRITES, Access, by_name
from hook_bridge.shell_analysis.inline.effects import UNKNOWN_TEXT, Effects, by_mode
from hook_bridge.shell_analysis.syntax import is_computed


def _within(module: str, functions: str) -> frozenset[str]:
    return frozenset(f"{module}.{each}" for each in functions.split())


_START_A_LINE = (
    _within("os", "system popen")
    | _within("subprocess", "getoutput getstatusoutput")
    | {"asyncio.create_subprocess_shell"}
)
_START = _within("subprocess", "run call check_call check_output Popen") | {"pty.spawn"}
_OPEN = {f"{each}.open" for each in ("io", "codecs", "gzip", "bz2", "lzma", "tarfile", "builtins")}
_OPEN |= {"open", "zipfile.ZipFile"}
_TAKE_FILES: dict[str, tuple[Access, ...]] = {
    **dict.fromkeys(_within("os", "remove unlink rmdir removedirs"), (DELETES,)),
    **dict.fromkeys(_within("os", "mkdir makedirs truncate chmod chown utime"), (WRITES,)),
    **dict.fromkeys(_within("os", "rename renames replace") | {"shutil.move"}, (DELETES, WRITES)),
    **dict.fromkeys(_within("os", "link symlink"), (NAMES, WRITES)),
    **dict.fromkeys(_within("shutil", "copy copy2 copyfile copytree"), (READS, WRITES)),
    "shutil.rmtree": (DELETES,),
    "sqlite3.connect": (EDITS,),
}
"""What each function does to its first argument, and to its second."""
_FILE_KEYWORDS = (("file", "path", "name", "filename", "database", "src"), ("dst",))
_PATH_METHODS = by_name(
    {
        "open read_text read_bytes": READS,
        "write_text write_bytes mkdir touch chmod symlink_to hardlink_to": WRITES,
        "unlink rmdir rename replace": DELETES,
    }
)
_KEEP_A_PATH = _within("os.path", "expanduser abspath realpath normpath") | {"str", "os.fspath"}
_MAY_HAVE_EFFECTS = re.compile(r"\b(subprocess|os|shutil|pathlib|open)\b")
_SHELL_EXPANSION = re.compile(r"\$(\w+|\{\w+\}|\([^()]*\))")
_MAX_STEPS = 200
_MAX_TEXT = 4096


def read(code: str, effects: Effects) -> None:
    tree = _parsed(code)
    if tree is None and is_computed(code):  # as in `n = $n`
        tree = _parsed(_SHELL_EXPANSION.sub("_", code))
    if tree is None:  # a newer Python than ours may still run it
        effects.is_hidden |= bool(_MAY_HAVE_EFFECTS.search(code))
        return
    nodes = list(ast.walk(tree))
    reader = _Reader(nodes, effects)
    calls = [each for each in nodes if isinstance(each, ast.Call)]
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        reader.note(call)


def _parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Reader:
    def __init__(self, nodes: list[ast.AST], effects: Effects) -> None:
        self._effects = effects
        self._steps = 0
        """How many more nodes one call may evaluate, since names can refer to each other."""
        self._imported: dict[str, str] = {}
        self._starred: list[str] = []
        bound: Counter[str] = Counter()
        values: dict[str, ast.expr] = {}
        for node in nodes:
            if isinstance(node, ast.Import):
                self._imported |= {each.asname: each.name for each in node.names if each.asname}
            elif isinstance(node, ast.ImportFrom):
                for each in node.names:
                    self._imported[each.asname or each.name] = f"{node.module}.{each.name}"
                    if each.name == "*" and node.module in ("os", "subprocess", "shutil"):
                        self._starred = list({*self._starred, node.module})
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                values[node.targets[0].id] = node.value
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                bound[node.id] += 1
            elif isinstance(node, ast.arg):
                bound[node.arg] += 1
        self._values = {name: value for name, value in values.items() if bound[name] == 1}
        """The value of each name that is assigned only once."""

    def note(self, call: ast.Call) -> None:
        self._steps = _MAX_STEPS
        effects, function = self._effects, self._name(call.func)
        keywords = {each.arg: each.value for each in call.keywords}
        first = next(iter(call.args), None) or next(
            (keywords[each] for each in ("args", "cmd", "command") if each in keywords), None
        )
        if function in _START_A_LINE:
            effects.start_line(self._text(first))
        elif function in _START:
            self._start(first, keywords.get("shell"), keywords.get("cwd"))
        elif function == "asyncio.create_subprocess_exec":
            effects.start([self._text(each) for each in call.args])
        elif re.fullmatch(r"os\.(execv|posix_spawn)p?e?", function) and call.args[1:]:
            effects.start([self._text(first), *self._words(call.args[1])[1:]])
        elif function in ("os.execl", "os.execlp"):
            effects.start([self._text(each) for each in (first, *call.args[2:])])
        elif function == "os.chdir":
            effects.enter(self._text(first))
        elif function in _OPEN or function == "os.open":
            mode = next(iter(call.args[1:]), keywords.get("mode") or keywords.get("flags"))
            self._note_files(call, (self._opening(mode),))
        elif function in _TAKE_FILES:
            self._note_files(call, _TAKE_FILES[function])
        elif (
            isinstance(call.func, ast.Attribute)
            and call.func.attr in _PATH_METHODS
            and not isinstance(self._value(call.func.value), ast.Constant)
            and (call.func.attr != "replace" or len(call.args) == 1)  # a string's takes two
        ):
            method, path = call.func.attr, self._text(call.func.value)
            mode = first or keywords.get("mode")
            effects.open(path, self._opening(mode) if method == "open" else _PATH_METHODS[method])
            if method in ("rename", "replace") and path != UNKNOWN_TEXT:
                effects.open(self._text(first), WRITES)

    def _note_files(self, call: ast.Call, accesses: tuple[Access, ...]) -> None:
        for at, access in enumerate(accesses):
            named = [each.value for each in call.keywords if each.arg in _FILE_KEYWORDS[at]]
            for each in (*call.args[at : at + 1], *named):
                self._effects.open(self._text(each), access)

    def _opening(self, mode: ast.expr | None) -> Access:
        if mode is None or self._name(mode) == "os.O_RDONLY":
            return READS
        return by_mode(self._text(mode))

    def _start(self, args: ast.expr | None, shell: ast.expr | None, cwd: ast.expr | None) -> None:
        words = self._words(args)
        folder = None if cwd is None else self._text(cwd)
        if shell is None or (isinstance(shell, ast.Constant) and not shell.value):
            self._effects.start(words, folder)
        elif words:
            self._effects.start_line(words[0], folder)

    def _value(self, node: ast.expr | None) -> ast.expr | None:
        """The node, or what it stands for if it is a name. None once the steps are used up."""
        self._steps -= 1
        while self._steps > 0 and isinstance(node, ast.Name) and node.id in self._values:
            node, self._steps = self._values[node.id], self._steps - 1
        return node if self._steps > 0 or isinstance(node, ast.Constant) else None

    def _name(self, function: ast.expr) -> str:
        """A function's full name, such as `os.remove`, however it was imported."""
        node = self._value(function)
        if isinstance(node, ast.Attribute):
            return f"{self._name(node.value)}.{node.attr}"
        if isinstance(node, ast.Call) and self._name(node.func) in (
            "__import__",
            "importlib.import_module",
        ):
            return self._text(next(iter(node.args), None))
        if not isinstance(node, ast.Name):
            return ""
        known = _START_A_LINE, _START, _TAKE_FILES
        starred = (f"{module}.{node.id}" for module in self._starred)
        found = (name for name in starred if any(name in each for each in known))
        return self._imported.get(node.id) or next(found, node.id)

    def _words(self, given: ast.expr | None) -> list[str]:
        """The items of a list of arguments."""
        node = self._value(given)
        if isinstance(node, ast.List | ast.Tuple):
            items = node.elts if node is given else node.elts[:_MAX_STEPS]
            return [self._text(each) for each in items] + [UNKNOWN_TEXT] * (items != node.elts)
        if isinstance(node, ast.BinOp) and isinstance(self._value(node.left), ast.List):
            return self._words(node.left) + self._words(node.right)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute | ast.Name):
            if self._name(node.func) == "shlex.split" and node.args:
                try:
                    return shlex.split(self._text(node.args[0])[:_MAX_TEXT])
                except ValueError:
                    return []
            if isinstance(node.func, ast.Attribute) and node.func.attr == "split" and not node.args:
                return self._text(node.func.value).split()
        return [self._text(node)]

    def _text(self, given: ast.expr | None) -> str:
        """A string or a path, with `UNKNOWN_TEXT` for each part that is computed."""
        node = self._value(given)
        if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            text = node.value if isinstance(node.value, str) else node.value.decode("latin-1")
            return text if node is given or len(text) <= _MAX_TEXT else UNKNOWN_TEXT
        if isinstance(node, ast.JoinedStr):
            return "".join(map(self._text, node.values[:_MAX_STEPS]))
        if isinstance(node, ast.FormattedValue) and node.conversion < 0 and not node.format_spec:
            return self._text(node.value)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return self._text(node.left) + self._text(node.right)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            return posixpath.join(self._text(node.left), self._text(node.right))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            return re.sub(r"%[sdr]", UNKNOWN_TEXT, self._text(node.left))
        if isinstance(node, ast.Attribute) and self._name(node) == "sys.executable":
            return "python"
        return self._result(node) if isinstance(node, ast.Call) else UNKNOWN_TEXT

    def _result(self, call: ast.Call) -> str:
        """What a call returns, if it only builds a path or a string."""
        function = self._name(call.func)
        if function in _KEEP_A_PATH or function in ("pathlib.Path", "Path", "os.path.join"):
            return posixpath.join("", *map(self._text, call.args[:_MAX_STEPS])) or "."
        if function in ("pathlib.Path.home", "pathlib.Path.cwd", "os.getcwd"):
            return "~/" if function.endswith("home") else "."
        if isinstance(call.func, ast.Attribute):
            if call.func.attr in ("expanduser", "resolve", "absolute"):
                return self._text(call.func.value)
            if call.func.attr == "format":
                return re.sub(r"\{\w*\}", UNKNOWN_TEXT, self._text(call.func.value))
        return UNKNOWN_TEXT
