"""Finds the commands that JavaScript starts, and the files that it opens or removes.

The code is split into tokens and not parsed, so a call is known by its name.
"""

import posixpath
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from hook_bridge._access import DELETES, NAMES, READS, WRITES, Access
from hook_bridge.shell_analysis.inline.effects import UNKNOWN_TEXT, Effects, by_mode

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?"""
    r"|(?<=[(,=:\[!&|?;{])\s*+/(?![/*])(?:\[(?:[^]\\\n]|\\.)*+\]?|[^[/\\\n]|\\.)*+/?"
    r"|[\w$]+|[=!+]=+|=>|\S",
    re.S,
)
_ESCAPE = re.compile(r"\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,5})\}|(.))", re.S)
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_START_A_LINE = ("exec", "execSync")
_START = ("spawn", "spawnSync", "execFile", "execFileSync")
_TAKE_FILES: dict[str, tuple[Access, ...]] = {
    name: accesses
    for names, accesses in {
        "readFile readTextFile readJson createReadStream": (READS,),
        "writeFile writeTextFile appendFile appendTextFile writeJson outputFile createWriteStream "
        "mkdir truncate chmod chown": (WRITES,),
        "unlink rm rmdir remove emptyDir rimraf": (DELETES,),
        "rename move": (DELETES, WRITES),
        "copyFile cp copy": (READS, WRITES),
        "link symlink": (NAMES, WRITES),
    }.items()
    for name in names.split()
}
"""What each function, and its `Sync` form, does to its first argument and to its second."""
_MODULES = ("child_process", "fs", "fs/promises", "fs-extra", "path", "os", "rimraf")
_JOIN_PATHS = (("path", "join"), ("path", "resolve"))
_MAX_STEPS = 200
_MAX_ALL_STEPS = 20_000
_FEW_STEPS = 8
"""What is left for each call once the whole program has used up its steps."""
_MAX_TEXT = 4096
_MAX_READINGS = 32
_MAX_SCOPES = 64
_BEFORE_A_NAME = ("(", "async", "function")
_KNOWN_FOLDERS = {"homedir": "~/", "tmpdir": "/tmp", "cwd": "."}
# With these, a loop over a listing may not lose all the files.
_SPARING = frozenset({"if", "?", "&", "|", "renameSync", "copyFileSync", "writeFileSync"})

_Span = tuple[int, int]
"""The first token of an expression, and the one after its last."""


class _Scope(NamedTuple):
    """A loop or a function, with the values that its variable or first parameter takes."""

    body: range
    name: str
    values: list[_Span | str]


def read(code: str, effects: Effects) -> None:
    tokens = [each.strip() for each in _TOKEN.findall(code) if not each.startswith(("//", "/*"))]
    _Reader(tokens, effects).note_all()


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[0] == token[-1] and token[0] in "\"'`"


def _unescape(match: re.Match[str]) -> str:
    digits = match[1] or match[2] or match[3]
    return chr(int(digits, 16)) if digits else _LETTERS.get(match[4], match[4])


class _Reader:
    def __init__(self, tokens: list[str], effects: Effects) -> None:
        self._tokens, self._effects = [*tokens, *[";"] * 4], effects
        self._steps = 0
        """How many more values may be looked at for one call."""
        self._ends: dict[int, int] = {}
        """For each opening bracket, where it closes."""
        self._modules = {each: each for each in (*_MODULES, "Deno", "Bun", "process")}
        """The module that each name stands for. `node -e` knows modules by their own names."""
        self._imported: dict[str, tuple[str, str]] = {}
        """The module and the function that each name stands for."""
        self._values: dict[str, int] = {}
        """Where the value starts, for each name that is assigned only once."""
        self._starts: dict[int, int] = {}
        """For each closing bracket, where it opens."""
        self._bindings: dict[str, _Span | str] = {}
        """The value of a loop's variable or of a parameter, in this reading of a call."""
        self._changes_folder = "chdir" in tokens
        self._find_names()

    def _find_names(self) -> None:
        tokens, opened, starts = self._tokens, [], self._starts
        assigned: Counter[str] = Counter()
        for at, token in enumerate(tokens):
            if token in ("(", "[", "{"):
                opened.append(at)
            elif token in (")", "]", "}") and opened:
                starts[at] = opened.pop()
                self._ends[starts[at]] = at
            elif token in ("=", "+="):
                assigned[tokens[at - 1]] += 1 if token == "=" else 2
                self._values[tokens[at - 1]] = at + 1
            if token in ("=", "from") and (module := self._module_at(at + 1)):
                self._modules[tokens[at - 1]] = module
                self._note_imports(
                    tokens[max(starts.get(at - 1, at), at - _MAX_STEPS) : at], module
                )
        self._values = {name: at for name, at in self._values.items() if assigned[name] == 1}

    def _module_at(self, at: int) -> str | None:
        """The module in `require("fs")`, in `await import("fs")` or after `from`."""
        tokens = self._tokens
        start = at + (tokens[at] == "await")
        if tokens[start] in ("require", "import"):
            start += 2
        elif tokens[at - 1] != "from":
            return None
        name = tokens[start][1:-1].removeprefix("node:")
        return name if name in _MODULES else None

    def _note_imports(self, braces: list[str], module: str) -> None:
        for item in " ".join(braces[1:-1]).split(","):
            if words := item.split():  # `a`, `a: b` or `a as b`
                self._imported[words[-1]] = (module, words[0])

    def _function(self, at: int) -> tuple[str, str]:
        """The module and the name of the function at a token. The module is empty if not known."""
        tokens = self._tokens
        if tokens[at - 1] != ".":
            return self._imported.get(tokens[at], ("", tokens[at]))
        owner = at - 4 if tokens[at - 2] == "promises" and tokens[at - 3] == "." else at - 2
        if tokens[owner] == ")" and owner >= 3:
            return self._module_at(owner - 3) or "", tokens[at]
        module = self._modules.get(tokens[owner]) or self._imported.get(tokens[owner], ("",))[0]
        return module, tokens[at]

    def note_all(self) -> None:
        """Note each call, once for each value that the innermost loop or function gives."""
        tokens, effects = self._tokens, self._effects
        brackets = [at for at, token in enumerate(tokens) if token == "(" and at]
        callers: dict[str, list[int]] = {}
        for at in brackets:
            if tokens[at - 2] not in ("function", "."):
                callers.setdefault(tokens[at - 1], []).append(at)
        found = (self._loop(at) or self._definition(at, callers) for at in range(len(tokens) - 4))
        scopes = list(islice((each for each in found if each and each.values), _MAX_SCOPES))
        left = _MAX_ALL_STEPS
        for at in brackets:
            before = len(effects.launches), len(effects.files)
            scope = next((each for each in reversed(scopes) if at in each.body), None)
            readings = [{scope.name: each} for each in scope.values] if scope and left > 0 else [{}]
            for bindings in readings:
                self._bindings, self._steps = bindings, _MAX_STEPS if left > 0 else _FEW_STEPS
                self._note(at)
                left -= _MAX_STEPS - self._steps
            effects.drop_repeats(*before)

    def _loop(self, at: int) -> _Scope | None:
        """`for (const a of LIST)`, or `LIST.forEach(a => ...)`."""
        tokens = self._tokens
        if tokens[at] == "for" and tokens[at + 4] == "of" and at + 1 in self._ends:
            end = self._ends[at + 1]
            name, items, body = tokens[at + 3], (at + 5, end), self._body(end + 1)
        elif tokens[at] in ("forEach", "map") and tokens[at - 1] == "." and at + 1 in self._ends:
            name = next(
                (each for each in tokens[at + 2 : at + 5] if each not in _BEFORE_A_NAME), ""
            )
            items = (self._starts.get(at - 2, at - 2), at - 1)
            body = range(at + 2, self._ends[at + 1])
        else:
            return None
        start, end = self._value(items)
        if tokens[start] == "[" and self._ends.get(start) == end - 1:
            return _Scope(body, name, [*self._items(start)[:_MAX_READINGS]])
        is_a_listing = tokens[self._starts.get(end - 1, 0) - 1] == "readdirSync"
        is_short = len(body) <= _MAX_STEPS and not self._changes_folder
        takes_all = is_a_listing and is_short and _SPARING.isdisjoint(tokens[e] for e in body)
        return _Scope(body, name, ["*"]) if takes_all else None

    def _definition(self, at: int, callers: dict[str, list[int]]) -> _Scope | None:
        """`function run(a) {...}`, or `run = (a) => ...`."""
        tokens = self._tokens
        if tokens[at] == "function" and at + 2 in self._ends:
            function, name, start = tokens[at + 1], tokens[at + 3], self._ends[at + 2] + 1
        elif tokens[at] == "=>" and tokens[(first := self._starts.get(at - 1, at - 1)) - 1] == "=":
            function, name, start = tokens[first - 2], tokens[first + (first < at - 1)], at + 1
        else:
            return None
        calls = [each for each in callers.get(function, [])[:_MAX_READINGS] if each in self._ends]
        if name == ".":  # `(...args)` takes the whole list
            name = tokens[start - (2 if tokens[at] == "function" else 3)]
            return _Scope(self._body(start), name, [(each, self._ends[each] + 1) for each in calls])
        return _Scope(self._body(start), name, [e for c in calls for e in self._items(c)[:1]])

    def _body(self, start: int) -> range:
        """A block, or else one expression."""
        is_a_block = self._tokens[start] == "{"
        return range(start, self._ends.get(start, start) if is_a_block else self._end_of(start))

    def _end_of(self, start: int) -> int:
        """Where the expression ends that starts here. A new line leaves no token to tell by."""
        tokens, at = self._tokens, start
        for _ in range(_MAX_STEPS):
            is_joined = at == start or tokens[at - 1] in (".", "+", "await") or tokens[at] in "([.+"
            if not is_joined or tokens[at] == ";":
                break
            at = self._ends.get(at, at) + 1
        return at

    def _note(self, bracket: int) -> None:
        """Note what the call does whose arguments start at this bracket."""
        effects, (module, name) = self._effects, self._function(bracket - 1)
        # Any object may have an `exec` or an `open`, but only Node's modules have an `execSync`.
        if not module and not name.endswith("Sync") and name != "require":
            return
        if not (args := self._items(bracket)):
            return
        if name in _START_A_LINE:
            effects.start_line(self._text(args[0]), self._option(args, "cwd"))
        elif name in _START or (module, name) == ("Deno", "Command"):
            self._start(args)
        elif (module, name) == ("rimraf", "sync"):
            effects.open(self._text(args[0]), DELETES)
        elif name == "chdir":
            effects.enter(self._text(args[0]))
        elif name == "require":
            if (path := self._text(args[0])).startswith((".", "/")):
                effects.open(path, READS)
        elif module == "Bun" and name in ("file", "write"):
            effects.open(self._text(args[0]), READS if name == "file" else WRITES)
        elif name in ("open", "openSync"):
            effects.open(self._text(args[0]), by_mode(self._text(args[1])) if args[1:] else READS)
        else:
            accesses = _TAKE_FILES.get(name.removesuffix("Sync"), ())
            for each, access in zip(args, accesses, strict=False):
                effects.open(self._text(each), access)

    def _start(self, args: list[_Span]) -> None:
        words = self._words(args[0])
        more = self._setting(args, "args") or next(iter(args[1:2]), None)
        if more and self._tokens[more[0]] != "{":
            words += self._words(more)
        shell, folder = self._setting(args, "shell"), self._option(args, "cwd")
        if shell and self._tokens[shell[0]] != "false":
            self._effects.start_line(" ".join(words), folder)
        else:
            self._effects.start(words, folder)

    def _split(self, start: int, end: int, separator: str) -> list[_Span]:
        spans, at = [], start
        while at < end:
            if self._tokens[at] == separator:
                spans.append((start, at))
                start = at + 1
            at = self._ends.get(at, at) + 1
        return [*spans, (start, end)] if start < end else spans

    def _items(self, bracket: int) -> list[_Span]:
        return self._split(bracket + 1, self._ends.get(bracket, bracket), ",")

    def _setting(self, args: list[_Span], key: str) -> _Span | None:
        """The value of a key in a call's object of options."""
        objects = (start for start, _ in args[1:3] if self._tokens[start] == "{")
        for start, end in (each for bracket in objects for each in self._items(bracket)):
            if self._tokens[start].strip("\"'") == key:
                return (start + 2, end) if end > start + 2 else (start, end)
        return None

    def _option(self, args: list[_Span], key: str) -> str | None:
        span = self._setting(args, key)
        return self._text(span) if span else None

    def _value(self, span: _Span) -> _Span:
        """The span, or the short expression that it stands for if it is a name."""
        return (span[1] == span[0] + 1 and self._value_of(self._tokens[span[0]])) or span

    def _value_of(self, name: str) -> _Span | None:
        if (at := self._values.get(name)) is None:
            bound = self._bindings.get(name)
            return bound if isinstance(bound, tuple) else None
        end = self._end_of(at)
        is_whole = end > at and self._tokens[end] not in ("?", "|", "&", "=>")
        is_short = end - at <= _MAX_STEPS and sum(map(len, self._tokens[at:end])) <= _MAX_TEXT
        return (at, end) if is_whole and is_short else None

    def _words(self, span: _Span) -> list[str]:
        start, end = self._value(span)
        if self._tokens[start] not in ("[", "("):
            return [self._text(span)]
        words = [self._text(each) for each in self._items(start)]
        return words if self._ends.get(start) == end - 1 else [*words, UNKNOWN_TEXT]

    def _text(self, span: _Span) -> str:
        """A string, with `UNKNOWN_TEXT` for each part that is computed."""
        return "".join(map(self._term, self._split(*span, "+"))) or UNKNOWN_TEXT

    def _term(self, span: _Span) -> str:
        self._steps -= 1
        tokens, (start, end) = self._tokens, span
        if end == start + 1 and _is_string(tokens[start]):
            return self._string(tokens[start])
        if self._steps <= 0:
            return UNKNOWN_TEXT
        if end <= start + 5 and (text := self._named("".join(tokens[start:end]))) != UNKNOWN_TEXT:
            return text
        bracket = self._starts.get(end - 1, 0)
        if not start < bracket < start + 8 or tokens[bracket] != "(":
            return UNKNOWN_TEXT
        module, name = self._function(bracket - 1)
        if (module, name) not in _JOIN_PATHS:
            return _KNOWN_FOLDERS.get(name, UNKNOWN_TEXT) if module else UNKNOWN_TEXT
        parts = [self._text(each) for each in self._items(bracket)]
        path = posixpath.join("", *parts) if name == "resolve" else "/".join(parts)
        return path if UNKNOWN_TEXT in path or path[:1] == "~" else posixpath.normpath(path)

    def _named(self, name: str) -> str:
        """The text of a variable, or of one of the ways to write the home folder."""
        self._steps -= 1
        if name in ("process.env.HOME", "os.homedir()"):
            return "~/"
        if self._steps > 0 and (span := self._value_of(name)):
            return self._text(span)
        return bound if isinstance(bound := self._bindings.get(name), str) else UNKNOWN_TEXT

    def _string(self, token: str) -> str:
        parts = re.split(r"\$\{([^{}]*)\}", token[1:-1]) if token[0] == "`" else [token[1:-1]]
        return "".join(
            self._named(each.strip()) if at % 2 else _ESCAPE.sub(_unescape, each)
            for at, each in enumerate(parts)
        )
