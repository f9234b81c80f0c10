"""Finds the commands that JavaScript starts, and the files that it opens or removes.

The code is split into tokens and not parsed, so a call is known by its name.
"""

import posixpath
import re
from collections import Counter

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
        "unlink rm rmdir remove emptyDir": (DELETES,),
        "rename move": (DELETES, WRITES),
        "copyFile cp copy": (READS, WRITES),
        "link symlink": (NAMES, WRITES),
    }.items()
    for name in names.split()
}
"""What each function, and its `Sync` form, does to its first argument and to its second."""
_MODULES = ("child_process", "fs", "fs/promises", "fs-extra", "path")
_JOIN_PATHS = (("path", "join"),)
_MAX_STEPS = 200
_MAX_TEXT = 4096

_Span = tuple[int, int]
"""The first token of an expression, and the one after its last."""


def read(code: str, effects: Effects) -> None:
    tokens = [each.strip() for each in _TOKEN.findall(code) if not each.startswith(("//", "/*"))]
    reader = _Reader(tokens, effects)
    for at, token in enumerate(tokens):
        if token == "(" and at:
            reader.note(at)


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[0] == token[-1] and token[0] in "\"'`"


def _string(token: str) -> str:
    text = token[1:-1]
    if token[0] == "`":
        text = re.sub(r"\$\{[^{}]*\}", UNKNOWN_TEXT, text)
    return _ESCAPE.sub(_unescape, text)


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
        self._find_names()

    def _find_names(self) -> None:
        tokens, opened, starts = self._tokens, [], {}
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

    def note(self, bracket: int) -> None:
        """Note what the call does whose arguments start at this bracket."""
        self._steps = _MAX_STEPS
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
        """The span, or the short string or list that it stands for if it is a name."""
        at = self._values.get(self._tokens[span[0]]) if span[1] == span[0] + 1 else None
        if at is None:
            return span
        end = self._ends.get(at, at) + 1
        is_whole = self._tokens[end] not in ("+", ".", "[", "(", "?", "|", "&")
        is_short = end - at <= _MAX_STEPS and sum(map(len, self._tokens[at:end])) <= _MAX_TEXT
        return (at, end) if is_whole and is_short else span

    def _words(self, span: _Span) -> list[str]:
        start, end = self._value(span)
        if self._tokens[start] != "[":
            return [self._text(span)]
        words = [self._text(each) for each in self._items(start)]
        return words if self._ends.get(start) == end - 1 else [*words, UNKNOWN_TEXT]

    def _text(self, span: _Span) -> str:
        """A string, with `UNKNOWN_TEXT` for each part that is computed."""
        return "".join(map(self._term, self._split(*span, "+"))) or UNKNOWN_TEXT

    def _term(self, span: _Span) -> str:
        self._steps -= 1
        tokens, (start, end) = self._tokens, self._value(span) if self._steps > 0 else span
        if end == start + 1 and _is_string(tokens[start]):
            return _string(tokens[start])
        for bracket in range(start + 1, min(end, start + 8)) if self._steps > 0 else ():
            is_whole_call = tokens[bracket] == "(" and self._ends.get(bracket) == end - 1
            if is_whole_call and self._function(bracket - 1) in _JOIN_PATHS:
                return posixpath.normpath("/".join(map(self._text, self._items(bracket))))
        return UNKNOWN_TEXT
