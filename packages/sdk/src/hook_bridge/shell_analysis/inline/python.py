"""Finds the commands that Python code starts, and the files that it opens or removes."""

import ast
import posixpath
import re
import shlex
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from hook_bridge._access import DELETES, EDITS, NAMES, READS, WRITES, Access, by_name
from hook_bridge.shell_analysis.inline.effects import UNKNOWN_TEXT, Effects, by_mode
from hook_bridge.shell_analysis.inline.python_scopes import Loop, Scopes, arguments_of, calls_in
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
_MAX_READINGS = 32
_MAX_ALL_READINGS = 2000
# With these, a loop over a listing may not lose all the files, or may be in another folder.
_REWORK = ("rename", "replace", "move", "write", "write_text", "write_bytes", "save", "chdir")
_KEEP_ITEMS = ("sorted", "list", "tuple", "set", "reversed")

_Bindings = dict[str, ast.expr]


def read(code: str, effects: Effects) -> None:
    tree = _parsed(code)
    if tree is None and is_computed(code):  # as in `n = $n`
        tree = _parsed(_SHELL_EXPANSION.sub("_", code))
    if tree is None:  # a newer Python than ours may still run it
        effects.is_hidden |= bool(_MAY_HAVE_EFFECTS.search(code))
        return
    nodes = list(ast.walk(tree))
    _Reader(nodes, effects).note_all(calls_in(tree))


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
        self._uses_git = False
        for node in nodes:
            if isinstance(node, ast.Import):
                self._uses_git |= any(each.name == "git" for each in node.names)
                self._imported |= {each.asname: each.name for each in node.names if each.asname}
            elif isinstance(node, ast.ImportFrom):
                self._uses_git |= node.module == "git"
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
        self._reworks_files = any(getattr(each, "attr", "") in _REWORK for each in nodes)
        self._assigned = values.keys()
        self._bindings: _Bindings = {}
        """The values of loops' variables and of parameters, in this reading of a call."""
        self._readings_left = _MAX_ALL_READINGS
        self._callers: dict[str, list[tuple[ast.Call, Scopes]]] = {}

    def note_all(self, calls: list[tuple[ast.Call, Scopes]]) -> None:
        """Note each call, once for each value that the loops and functions around it give."""
        for call, scopes in calls:
            if isinstance(call.func, ast.Name):
                self._callers.setdefault(call.func.id, []).append((call, scopes))
        for call, scopes in calls:
            before = len(self._effects.launches), len(self._effects.files)
            for bindings in list(islice(self._readings(scopes, 2), _MAX_READINGS)) or [{}]:
                self._bindings = bindings
                self._note(call)
            self._effects.drop_repeats(*before)

    def _readings(self, scopes: Scopes, depth: int) -> Iterator[_Bindings]:
        """`depth` is how many functions that call each other are still followed."""
        self._readings_left -= len(scopes)
        if not scopes or self._readings_left < 0:
            yield {}
            return
        scope = scopes[-1]
        for outer in self._readings(scopes[:-1], depth):
            self._bindings, self._steps = outer, _MAX_STEPS
            inner = self._rounds(scope) if isinstance(scope, Loop) else self._calls(scope, depth)
            self._readings_left -= len(inner)
            for each in inner or [{}]:
                yield outer | {name: e for name, e in each.items() if name not in self._assigned}

    def _calls(self, function: ast.FunctionDef, depth: int) -> list[_Bindings]:
        found = []
        for call, scopes in self._callers.get(function.name, [])[: _MAX_READINGS * bool(depth)]:
            for outer in islice(self._readings(scopes, depth - 1), _MAX_READINGS):
                given = arguments_of(function, call).items()
                found.append(outer | {n: outer.get(getattr(e, "id", ""), e) for n, e in given})
        return found

    def _rounds(self, loop: Loop) -> list[_Bindings]:
        rounds = []
        any_name = UNKNOWN_TEXT if loop.is_filtered or self._reworks_files else "*"
        for item in self._items(loop.items, any_name):
            pairs = [(loop.target, item)]
            if isinstance(loop.target, ast.Tuple) and isinstance(item, ast.Tuple | ast.List):
                pairs = list(zip(loop.target.elts, item.elts, strict=False))
            rounds.append({name.id: each for name, each in pairs if isinstance(name, ast.Name)})
        return rounds

    def _items(self, given: ast.expr, any_name: str) -> list[ast.expr]:
        """The items of a literal list, or one glob for those of a folder's listing."""
        node = self._value(given)
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            return node.elts[:_MAX_READINGS]
        if not isinstance(node, ast.Call):
            return []
        function, first = self._name(node.func), next(iter(node.args), ast.Constant("."))
        if function in _KEEP_ITEMS:
            return self._items(first, any_name)
        if function == "enumerate":
            items = self._items(first, any_name)
            return [ast.Tuple([ast.Constant(0), each], ast.Load()) for each in items]
        if function == "os.walk":
            return [ast.Tuple([ast.Constant(f"{self._text(first)}/**/{UNKNOWN_TEXT}")], ast.Load())]
        if function == "os.listdir":
            glob = "*" if UNKNOWN_TEXT not in self._text(first) else ""
        elif function == "os.scandir":
            glob = f"{self._text(first)}/*"
        elif function in ("glob.glob", "glob.iglob"):
            glob = self._text(first)
        elif isinstance(node.func, ast.Attribute):
            pattern = self._text(first)
            below = {"iterdir": "*", "glob": pattern, "rglob": f"**/{pattern}"}.get(node.func.attr)
            glob = posixpath.join(self._text(node.func.value), below) if below else ""
        else:
            return []
        folder, slash, name = glob.rpartition("/")
        is_known = glob and not glob.startswith(UNKNOWN_TEXT)
        path = ast.Constant(folder + slash + name.replace("*", any_name))
        return [ast.JoinedStr([path])] if is_known else []  # a bare constant would be no `Path`

    def _note(self, call: ast.Call) -> None:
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
        elif self._uses_git and (words := self._git_words(call, function)):
            effects.start(["git", *words])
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

    def _git_words(self, call: ast.Call, function: str) -> list[str]:
        """What GitPython runs for `repo.git.clean("-fd")`, `origin.push()` and `head.reset()`."""
        owner, _, verb = function.rpartition(".")
        switches = [k.arg for k in call.keywords if k.arg and getattr(k.value, "value", 0) is True]
        flags = [("--" if each[1:] else "-") + each.replace("_", "-") for each in switches]
        if owner.endswith(".git"):
            return [verb.replace("_", "-"), *flags, *map(self._text, call.args)]
        if verb == "reset" and "working_tree" in switches:
            return ["reset", "--hard"]
        return ["push", *flags] if verb == "push" else []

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
        while self._steps > 0 and isinstance(node, ast.Name):
            if not (value := self._bindings.get(node.id) or self._values.get(node.id)):
                break
            node, self._steps = value, self._steps - 1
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
            words = [word for each in items for word in self._spread(each)]
            return words + [UNKNOWN_TEXT] * (items != node.elts)
        if isinstance(node, ast.Call) and self._name(node.func) == "list" and node.args:
            return self._words(node.args[0])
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

    def _spread(self, item: ast.expr) -> list[str]:
        return self._words(item.value) if isinstance(item, ast.Starred) else [self._text(item)]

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
        if isinstance(node, ast.Attribute) and node.attr in ("parent", "path"):
            inner = self._text(node.value)
            if node.attr == "parent" and not inner.strip("./"):
                return f"{inner}/.."
            return inner if node.attr == "path" else UNKNOWN_TEXT  # of an entry of `os.scandir`
        if isinstance(node, ast.Subscript) and self._name(node.value) == "os.environ":
            return "~/" if self._text(node.slice) == "HOME" else UNKNOWN_TEXT
        return self._result(node) if isinstance(node, ast.Call) else UNKNOWN_TEXT

    def _result(self, call: ast.Call) -> str:
        """What a call returns, if it only builds a path or a string."""
        function = self._name(call.func)
        if function in _KEEP_A_PATH or function in ("pathlib.Path", "Path", "os.path.join"):
            return posixpath.join("", *map(self._text, call.args[:_MAX_STEPS])) or "."
        if function in ("pathlib.Path.home", "pathlib.Path.cwd", "os.getcwd"):
            return "~/" if function.endswith("home") else "."
        if function in ("os.getenv", "os.environ.get") and call.args:
            return "~/" if self._text(call.args[0]) == "HOME" else UNKNOWN_TEXT
        if isinstance(call.func, ast.Attribute):
            if call.func.attr in ("expanduser", "resolve", "absolute"):
                return self._text(call.func.value)
            if call.func.attr == "joinpath":
                return posixpath.join(*map(self._text, (call.func.value, *call.args[:_MAX_STEPS])))
            if call.func.attr == "format":
                return re.sub(r"\{\w*\}", UNKNOWN_TEXT, self._text(call.func.value))
        return UNKNOWN_TEXT
