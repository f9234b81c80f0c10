"""Splits a line of cmd into commands and their words, with an outline in bash's keywords."""

import re

from hook_bridge._windows_paths import is_device
from hook_bridge.shell_analysis.cmd.words import split
from hook_bridge.shell_analysis.paths import below
from hook_bridge.shell_analysis.syntax import (
    Discard,
    Findings,
    Item,
    Redirect,
    Script,
    Step,
    Word,
    is_computed,
    supplied,
)
from hook_bridge.shell_analysis.table import windows

_BLANKS = re.compile(r"[ \t@,;=]*+")
_LINES = re.compile(r"[\s@,;=]*+")
_TOKEN = r'(?:"[^"\n]*+"|[^\s"&|<>()=])++'
_IF = re.compile(
    r"if(?:\s++/i)?(?:\s++not)?\s++(?:"
    rf"exist\s++({_TOKEN})|(?:defined|errorlevel)\s++{_TOKEN}"
    rf"|{_TOKEN}(?:\s*+==\s*+|\s++(?:equ|neq|lss|leq|gtr|geq)\s++){_TOKEN})",
    re.I,
)
_ELSE = re.compile(r"[ \t]*+else(?![^\s(])", re.I)
_AFTER_A_GROUP = re.compile(r"[\n&|)]|else|\Z", re.I)
_FOR = re.compile(
    rf"for((?:\s++/[dlfr])*+)(?:\s++(?!%%?[a-z]\s)({_TOKEN}))?\s++%%?([a-z])\s++in\s*+"
    r'\(((?:"[^"\n]*+"|\^.|[^")^]){0,1000}+)\)\s*+do(?![^\s(])',
    re.I,
)
_KEYWORD = re.compile(r"(if|for|else)(?![^\s(/])", re.I)
_COMMENT = re.compile(r"(?:rem(?!\S)|:)[^\n]*+", re.I)
_CALL = re.compile(r"call[ \t]++", re.I)
_OPERATOR = re.compile(r"[ \t]*+(&&|\|\||\||&)")
_PIECE = re.compile(r'"[^"\n]*+"?|\^\n?(.?)|[^"^&|<>)\n\d]++|\d', re.S)
_REDIRECTION = re.compile(
    r'((?<![^\s")])\d)?(?:([<>]&)(\d)|(>>?|<)[ \t]*+((?:"[^"\n]*+"?|\^.|[^\s"&|<>),;^])*+))'
)
_BUILT_IN = re.compile(rf"(?i)\s*({'|'.join(windows.BUILT_INS)})(?=[\s/\\.:(,;=]|\Z)")
_SET = re.compile(r'(?i)\s*+set\s++(?:/([ap])\s*+)?("?)([^="]++)=(.*)', re.S)


class Scanner:
    def __init__(self, text: str, findings: Findings) -> None:
        self._text, self._at, self._findings = text.replace("\r", ""), 0, findings
        self._depth, self._loops = 0, ""
        self._script = Script()
        findings.in_doubt |= "\0" in text or "\1" in text

    def script(self) -> Step[Script]:
        yield self._lines()
        return self._script

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _next(self) -> str:
        return self._text[self._at : self._at + 1]

    def _invalid(self) -> None:
        self._findings.in_doubt = self._findings.is_invalid = True

    def _add(self, item: Item) -> None:
        self._script.items.append(item)
        self._script.outline.append("c")

    def _lines(self) -> Step[None]:
        outline, is_first = self._script.outline, True
        while True:
            self._take(_LINES)
            if not self._next() or (self._next() == ")" and self._depth):
                break
            outline += [] if is_first else [";"]
            start, is_first = self._at, False
            yield self._chain()
            if self._at == start or not self._findings.spend(0):
                self._invalid()
                self._at = self._at + 1 if self._findings.spend(1) else len(self._text)
        if is_first:
            self._add(Item())

    def _chain(self) -> Step[None]:
        """Read commands up to the end of the line, all of which an `if` or a `for` governs."""
        script = self._script
        before: Item | None = None
        while self._findings.spend(1):
            first = len(script.items)
            yield from self._element()
            if before:
                script.items[first].fed_by = script.items[first].piped = before
                before.feeds = True
            if not (found := self._take(_OPERATOR)):
                return
            script.outline.append(";" if found[1] == "&" else found[1])
            before = script.items[-1] if found[1] == "|" else None

    def _element(self) -> Step[None]:
        outline, item = self._script.outline, Item()
        self._take(_BLANKS)
        if self._take(_COMMENT):
            self._add(item)
        elif self._next() == "(":
            yield from self._group()
        elif found := self._take(_IF):
            item.operands = self._words(found[1] or "", escapes=False)
            outline.append("if")
            self._add(item)
            outline += [";", "then"]
            yield self._chain()
            if self._take(_ELSE):
                outline += [";", "else"]
                yield self._chain()
            outline += [";", "fi"]
        elif found := self._take(_FOR):
            outer, self._loops = self._loops, (self._loops + found[3])[-52:]
            yield from self._loop_head(found, item)
            outline.append("while")
            self._add(item)
            outline += [";", "do"]
            yield self._chain()
            outline += [";", "done"]
            self._loops = outer
        else:
            if _KEYWORD.match(self._text, self._at):
                self._invalid()
                self._findings.spend(50)  # the patterns above may have searched far in vain
            self._simple(item)
            self._add(item)

    def _group(self) -> Step[None]:
        script, first = self._script, len(self._script.items)
        script.outline.append("{")
        self._at, self._depth = self._at + 1, self._depth + 1
        yield self._lines()
        if not self._next():
            self._invalid()
        self._at, self._depth = self._at + 1, self._depth - 1
        script.outline += [";", "}"]
        group = Item()
        while self._take(_BLANKS) and self._redirection(group):
            pass
        if not _AFTER_A_GROUP.match(self._text, self._at):
            self._invalid()
        if first < len(script.items):
            script.items[first].groups.append((group, len(script.items) - 1))

    def _loop_head(self, found: re.Match[str], item: Item) -> Step[None]:
        flags, inside = found[1].lower(), found[4].strip()
        values: list[str] = [supplied("")]
        if "/f" in flags and inside[:1] in ("'", "`"):
            line = re.sub(r"\^(.)", r"\1", inside[1:-1])
            self._findings.spend(0, len(line))
            item.inner.append((yield Scanner(line, self._findings).script()))
        elif "/f" in flags:
            is_text = inside[:1] == '"' and "usebackq" not in (found[2] or "").lower()
            files = [] if is_text else self._words(inside, escapes=False)
            item.redirects = [Redirect("", "<", each) for each in files]
        elif "/l" not in flags:
            values = item.operands = self._words(inside.replace(",", " "), escapes=False)
            if "/r" in flags:
                folder = (self._words(found[2] or "", escapes=False) or ["."])[0]
                values = item.operands = [
                    below(folder, "**" if each == "." else f"**/{each}") for each in values
                ]
            values = [_as_glob(each) for each in values]
        item.is_loop_head = True
        item.assignments = [(f"${found[3]}", each) for each in values]
        # With `tokens=`, the letters that follow are variables too.
        self._loops += "".join(chr(ord(found[3]) + n) for n in range(1, 5) if "/f" in flags)

    def _words(self, text: str, *, escapes: bool) -> list[str]:
        words = split(text, loops=self._loops, escapes=escapes)
        self._findings.spend(len(words))
        return words

    def _redirection(self, item: Item) -> bool:
        if not (found := self._take(_REDIRECTION)):
            return False
        targets = [found[3]] if found[3] else self._words(found[5].replace("^", ""), escapes=False)
        if not targets or not self._findings.spend(1):
            self._invalid()
        else:
            target = Discard(targets[0]) if is_device(targets[0]) else targets[0]
            item.redirects.append(Redirect(found[1] or "", found[2] or found[4], target))
        return True

    def _simple(self, item: Item) -> None:
        is_called = False
        while self._take(_CALL):
            is_called = True
        parts: list[str] = []
        while True:
            if self._redirection(item):
                parts.append(" ")
            elif piece := self._take(_PIECE):
                parts.append(piece[0] if piece[1] is None else piece[1])
            elif self._next() == ")" and not self._depth:
                parts.append(")")
                self._at += 1
            else:
                break
        text = "".join(parts)
        self._findings.in_doubt |= is_called and "%%" in text  # `call` expands its line again
        if assigns := _SET.fullmatch(text):
            self._assign(assigns, item)
        elif (built_in := _BUILT_IN.match(text)) and not _is_a_file(text, built_in):
            name = built_in[1].lower()
            rest = _as_a_program_would_take(name, text[built_in.end() :])
            item.words = [built_in[1], *self._words(rest, escapes=name == "start")]
        else:
            item.words = self._words(text, escapes=True)

    def _assign(self, found: re.Match[str], item: Item) -> None:
        name, text = found[3].strip().upper(), found[4]
        text = text.rpartition('"')[0] if found[2] and '"' in text else text
        # cmd fills in a line's variables before it runs any of it, so the value is never filled in.
        value = supplied(text) if found[1] or "%" in text else text
        item.assignments.append((name, value))
        self._findings.spoils_values = True
        # A value becomes a part of a later line, with any operators that it holds.
        self._findings.in_doubt |= "%" in name or bool(re.search(r"[&|<>]", text))
        self._findings.in_doubt |= is_computed(value) and found[1] in ("p", "P")


def _as_a_program_would_take(built_in: str, rest: str) -> str:
    """Rewrite the arguments of a built-in that splits them in its own way."""
    if built_in in ("cd", "chdir", "pushd") and '"' not in rest:  # blanks are a part of the path
        flag = rest.lstrip()[:2] if rest.lstrip()[:2].lower() == "/d" else ""
        folder = rest.lstrip()[len(flag) :].strip()
        return f'{flag} "{folder}"' if folder else flag
    if built_in == "start":  # a first word in quotes is a title
        return re.sub(r'(?i)\A(\s*+(?:/(?!d\b)\w++\s++)*+)"[^"]*+"', r'\1""', rest)
    if built_in in ("del", "erase", "rd", "rmdir", "md", "mkdir", "type"):
        return re.sub(r'("[^"]*+")|[,;]', lambda each: each[1] or " ", rest)
    return rest


def _is_a_file(text: str, built_in: re.Match[str]) -> bool:
    """Whether `start.bat` or `dir\\a.exe` only starts like a built-in."""
    after = text[built_in.end() : built_in.end() + 2]
    return built_in[1].lower() != "cd" and bool(re.match(r"[.\\]\w", after))


def _as_glob(word: str) -> str:
    if "*" not in word and "?" not in word:
        return word
    glob = word.reworded(word) if isinstance(word, Word) else Word(word)
    glob.globs = True
    return glob
