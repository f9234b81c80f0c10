"""Splits a PowerShell line into commands and their words, and an outline for the grammar."""

import re

from hook_bridge.shell_analysis.powershell import values
from hook_bridge.shell_analysis.powershell.commands import END, ENDS_COMMAND, SPLAT, Commands
from hook_bridge.shell_analysis.powershell.expressions import (
    NUMERAL,
)
from hook_bridge.shell_analysis.powershell.members import LIST_FILES, Value, joined_path
from hook_bridge.shell_analysis.powershell.strings import (
    BLANKS,
    DASHES,
    DOUBLE,
    ENDS_A_WORD,
    LINES,
    SINGLE,
    VARIABLE,
    variable_name,
)
from hook_bridge.shell_analysis.syntax import (
    A_LISTED_FILE,
    COMMA,
    NEXT,
    Block,
    Findings,
    Item,
    Parameter,
    Script,
    Step,
    is_computed,
    is_list,
)
from hook_bridge.shell_analysis.table import TABLE, cmdlet_names, dotnet, names

_KEYWORD = re.compile(
    r"(if|elseif|else|while|until|do|for|foreach|switch|try|catch|finally|trap|function|filter"
    r"|param|begin|process|end|clean|dynamicparam|return|throw|exit|break|continue|using"
    rf"|class|enum|data|workflow|configuration){END}",
    re.I,
)
_NAMED_BLOCKS = ("begin", "process", "end", "clean", "dynamicparam")
_GOES_ON = {
    **dict.fromkeys(("if", "elseif"), ("elseif", "else")),
    **dict.fromkeys(("try", "catch"), ("catch", "finally")),
    "do": ("while", "until"),
}
"""The keywords that continue a statement after each kind of block."""
_LABEL = re.compile(r":\w++\s++(?=(?:for|foreach|while|do|switch)\b)", re.I)
_LABEL_NAME = re.compile(rf"\w++{END}")
_FOR_EACH = re.compile(r"(?:%|foreach(?:-object)?)[ \t]*+\{", re.I)
_KEEP_ITEMS = ("where-object", "sort-object")
_TYPES = re.compile(r"(?:\[[\w.]++\][\s,]*+)*+")
_FUNCTION_NAME = re.compile(r"[\w:.-]++")
_NAMESPACE = re.compile(r"namespace[^\S\r\n]++[\w.]++", re.I)
_IN = re.compile(rf"in{END}", re.I)
_SWITCH_FLAG = re.compile(rf"[{DASHES}](\w++)\s*+")
_STARTS_EXPRESSION = re.compile(
    rf"[$(@\[{{,!+{SINGLE}{DOUBLE}]|[{DASHES}]|{NUMERAL}(?:\.\.|(?![^{ENDS_A_WORD}!#%*+\-/<=\]]))",
    re.I,
)
_INVOKES = re.compile(rf"&(?!&)|\.(?=[{ENDS_A_WORD}$'\"])")
_ATTRIBUTES = re.compile(r"(?:\[\w++\([\w\s=,$]*+\)\]\s*+)++(?=param\b)", re.I)
_JOINS = re.compile(r"&&|\|\|?")
_PIPE_ON_NEXT_LINE = re.compile(r"\|(?!\|)")


class Scanner(Commands):
    def __init__(self, text: str, findings: Findings) -> None:
        super().__init__(text, findings)
        self._splatted = frozenset(each.lower() for each in SPLAT.findall(text))
        self._holds = {}
        self._top: Script | None = None
        self._functions: set[str] = set()

    def script(self) -> Step[Script]:
        self._skips("\ufeff")
        return self._statements("", is_captured=False)

    def _statements(self, closer: str, *, is_captured: bool) -> Step[Script]:
        script = Script()
        script.runs, self._top = "once", self._top or script
        results: list[Value | None] = []
        while True:
            self._take(LINES)
            if closer and self._skips(closer):
                break
            if not self._has_budget():
                if closer:
                    self._invalid()
                break
            if self._skips(";"):
                continue
            if self._next() in ")}":
                self._invalid()
                self._at += 1
                continue
            script.outline += [";"] * bool(results)
            results.append((yield from self._statement(script, is_captured=is_captured)))
        _note_values(script, results)
        return script

    def _one_statement(self) -> Step[Script]:
        script = Script()
        script.runs = "once"
        _note_values(script, [(yield from self._statement(script, is_captured=True))])
        return script

    def _statement(self, script: Script, *, is_captured: bool) -> Step[Value | None]:
        """Add a statement to `script`, and give its value if that is all there is to it."""
        self._take(_LABEL) or self._take(_ATTRIBUTES)
        found = self._sees(_KEYWORD)
        keyword = found[1].lower() if found else ""
        if found and keyword in _NAMED_BLOCKS and self._after(found.end()) != "{":
            keyword = ""
        if not found or not keyword:
            return (yield from self._chain(script, is_captured=is_captured))
        self._at = found.end()
        if keyword in ("return", "throw", "exit", "break", "continue"):
            self._take(BLANKS)
            if keyword in ("break", "continue"):
                self._take(_LABEL_NAME)
            if self._sees(ENDS_COMMAND):
                _add(script, Item())
            else:
                yield from self._chain(script, is_captured=is_captured)
            return None
        while True:
            self._take(LINES)
            yield self._clause(keyword, script, is_captured=is_captured)
            end = self._at
            self._take(LINES)
            found = self._take(_KEYWORD)
            if not found or found[1].lower() not in _GOES_ON.get(keyword, ()):
                self._at = end
                return None
            keyword = f"do {found[1].lower()}" if keyword == "do" else found[1].lower()

    def _after(self, at: int) -> str:
        blanks = LINES.match(self._text, at)
        return self._text[blanks.end() : blanks.end() + 1] if blanks else ""

    def _clause(self, keyword: str, script: Script, *, is_captured: bool) -> Step[None]:
        """Read what follows a keyword. The outline has the plainest form that runs the same way."""
        outline, head = script.outline, Item()
        if keyword in ("if", "elseif", "while", "for", "do while", "do until"):
            outline += ["while" if keyword == "for" else keyword.removeprefix("do "), "("]
            yield from self._condition(head)
            _add(script, head)
            outline.append(")")
            if keyword.startswith("do "):
                return
        elif keyword == "foreach":
            outline += ["foreach", "(", "$v", "in"]
            yield from self._loop_head(head)
            _add(script, head)
            outline.append(")")
        elif keyword in ("function", "filter"):
            name = found[0].lower() if (found := self._take(_FUNCTION_NAME)) else ""
            if (name,) in TABLE.forms or name in cmdlet_names.ALIASES or ":" in name:
                self._findings.has_effects = True  # later lines would get it in the other's place
            elif script is self._top:
                self._functions.add(name)
            self._take(LINES)
            if self._next() == "(":
                yield from self._parameters(head)
            _add(script, head)
            outline += [";", "function", "f"]
        elif keyword in ("else", "do", "try", "catch", "finally", "until"):
            self._take(_TYPES)
            outline.append(keyword)
        elif keyword == "trap" or keyword in _NAMED_BLOCKS:
            self._take(_TYPES)
            outline += ["while", "(", "$v", ")"]
        else:
            if keyword == "switch":
                yield from self._switch(head)
            elif keyword == "param":
                yield from self._parameters(head)
            elif not (keyword == "using" and self._take(_NAMESPACE)):
                self._findings.in_doubt = True
                yield from self._words(head)
                head.inner += [each.script for each in head.words if isinstance(each, Block)]
                head.words = []
            _add(script, head)
            return
        self._take(LINES)
        outline.append("{")
        if self._skips("{"):
            outer = self._item_name
            self._item_name = "$_" if keyword in ("catch", "trap", "function", "filter") else outer
            body = yield self._statements("}", is_captured=is_captured)
            self._item_name = outer
            head = Item()
            if body.items:  # one item stands for the block, so that no outline is copied upwards
                body.runs = "here"
                head.inner.append(body)
                _add(script, head)
        else:
            self._invalid()
        outline.append("}")

    def _condition(self, head: Item) -> Step[None]:
        if self._next() == "(":
            yield self._group(head)
        else:
            self._invalid()

    def _loop_head(self, head: Item) -> Step[None]:
        self._skips("(")
        self._take(LINES)
        variable = self._take(VARIABLE)
        self._take(LINES)
        if not variable or not self._take(_IN):
            self._invalid()
            return
        script = yield self._statements(")", is_captured=True)
        value = values.unknown("(...)", script) if script.value is None else script.value
        head.inner.append(script)
        head.is_loop_head = True
        name = self._variable_name(variable)
        self._doubt_if_special(name)
        self._write(name, head)
        self._holds[name] = "text" * (script.gives_text and self._holds.get(name, "text") == "text")
        head.assignments.append((name, value))
        self._findings.in_doubt |= name[1:] in self._splatted

    def _parameters(self, head: Item) -> Step[None]:
        if self._next() != "(":
            self._invalid()
            return
        start = self._at
        self._at += 1
        self._take(LINES)
        while not self._skips(")"):
            before = self._at
            parameter: Value = yield self._operand(head)
            if parameter.root[:1] != "$" or parameter.root in self._files:  # of a drive
                self._change(parameter, head)
            self._take(LINES)
            if self._skips("="):
                self._take(LINES)
                yield self._expression(head, has_commas=False)
                self._take(LINES)
            self._skips(",")
            self._take(LINES)
            if self._at == before or not self._has_budget():
                self._invalid()
                return
        if self._findings.spend(0, self._at - start):
            for each in VARIABLE.finditer(self._text, start, self._at):
                if (name := variable_name(each))[:1] == "$":
                    self._set(name, head, None)
                    self._holds[name] = ""

    def _switch(self, head: Item) -> Step[None]:
        is_file = False
        while flag := self._take(_SWITCH_FLAG):
            if is_file := "file".startswith(flag[1].lower()):
                head.operands.append((yield from self._argument(head)))
                self._take(LINES)
        if not is_file:
            yield from self._condition(head)
        self._take(LINES)
        if not self._skips("{"):
            self._invalid()
            return
        while True:
            self._take(LINES)
            if self._skips("}"):
                return
            if self._skips(";"):
                continue
            if self._sees(ENDS_COMMAND) or self._next() == "," or not self._has_budget():
                self._invalid()
                return
            if isinstance(word := (yield from self._argument(head)), Block):
                head.inner.append(word.script)

    def _chain(self, script: Script, *, is_captured: bool) -> Step[Value | None]:
        """Read commands that are joined by `|`, `&&` and `||`."""
        before: Item | None = None
        count, value, is_text, has_files = 0, None, False, False
        while True:
            item, count = Item(), count + 1
            if before:
                item.piped = item.fed_by = before
                before.feeds = True
            start, outer = self._at, self._holds.get("$_", "")
            if before:
                self._holds["$_"] = "text" * is_text
                if self._sees(_FOR_EACH):
                    self._piped_value = _piped_value(before, has_files=has_files)
            value = yield from self._element(item, is_captured=is_captured)
            self._holds["$_"] = outer
            name = item.words[0].lower() if item.words else ""
            name = cmdlet_names.ALIASES.get(name, name)
            has_files = name in LIST_FILES or (has_files and bool(before) and name in _KEEP_ITEMS)
            is_text = self._is_text(value) if value else _gives_text(item, is_text and bool(before))
            _add(script, item)
            if self._at == start:
                self._invalid()
                self._at += not self._sees(ENDS_COMMAND) or self._next() in ("|", "&")
            if not (operator := self._joiner()):
                break
            script.outline.append(operator)
            before = item if operator == "|" else None
            self._take(LINES)
            if not self._has_budget():
                script.outline.pop()
                self._invalid()
                break
        # `&` starts a job, and ends the statement as `;` does.
        if not self._skips("&") and not self._sees(ENDS_COMMAND):
            self._invalid()
        script.gives_text = (
            is_text and len(script.items) == count and {"c", "|"} >= set(script.outline)
        )
        return value if count == 1 else None

    def _joiner(self) -> str:
        self._take(BLANKS)
        if found := self._take(_JOINS):
            return found[0]
        end = self._at
        self._take(LINES)
        if self._take(_PIPE_ON_NEXT_LINE):
            return "|"
        self._findings.spend(0, self._at - end)
        self._at = end
        return ""

    def _element(self, item: Item, *, is_captured: bool) -> Step[Value | None]:
        if not self._sees(_STARTS_EXPRESSION):
            is_invoked = self._take(_INVOKES)
            yield from self._words(item)
            if is_invoked and not item.words:
                self._invalid()
            elif item.words and isinstance(item.words[0], Block):  # `& { ... }` is no command
                item.inner += [each.script for each in item.words if isinstance(each, Block)]
                item.words[0].script.runs, item.words = "once", []
            elif is_invoked and is_invoked[0] == ".":
                self._findings.spoils_values = True
            elif item.words and item.words[0].lower() in self._functions:
                item.words[0] = values.OwnFunction(item.words[0])
            return None if item.redirects else _value_of(item.words)
        is_string = self._at_string()
        value: Value = yield self._expression(item)
        while (yield from self._redirection(item)):
            self._take(BLANKS)
        if item.assignments:
            return None
        end = self._at
        goes_on = bool(item.redirects) or self._joiner() == "|"
        self._at = end
        # PowerShell prints a value that nothing takes. We list that where it may matter to a hook.
        is_printed = not is_captured and value.kind in ("string", "variable")
        shows_environment = is_printed and is_computed(value.word) and "env:" in value.word.lower()
        if (shows_environment or goes_on) and (is_string or not _has_commands(item)):
            item.words = ["Write-Output", value.word]
        return None if goes_on else value


def _add(script: Script, item: Item) -> None:
    script.items.append(item)
    script.outline.append("c")


def _piped_value(before: Item, *, has_files: bool) -> str | None:
    if has_files:
        return values.unknown("$_", A_LISTED_FILE)
    is_a_value = len(before.words) == 2 and before.words[0] == "Write-Output"
    return before.words[1] if is_a_value else None


def _gives_text(item: Item, gets_text: bool) -> bool:
    name, *args = [each.lower() for each in item.words[:8]] or [""]
    if cmdlet_names.ALIASES.get(name, name) not in names.PASS_FILES_ON:
        return name in dotnet.PRINT_TEXT
    expands = any("-expandproperty".startswith(each) and len(each) > 3 for each in args)
    return dotnet.SURELY_TEXT.search(f".{args[-1]}") if expands else gets_text


def _has_commands(item: Item) -> bool:
    return any(each.value is None for each in item.inner)


def _note_values(script: Script, results: list[Value | None]) -> None:
    known = [each for each in results if each]
    script.gives_text &= len(results) == 1
    if len(known) == len(results):
        script.elements = [each.word for each in known]
        if len(known) == 1:
            script.value = values.A_BLOCK if known[0].kind == "block" else known[0].word
            script.splat = known[0].splat


def _value_of(words: list[str]) -> Value | None:
    """What a command gives, if it only spells a path."""
    name = words[0].lower() if words else ""
    if name in ("get-location", "pwd", "gl") and len(words) == 1:
        return Value(values.unknown("$PWD", "PWD"))
    others = [each for each in words[1:] if each.lower() not in ("-path", "-parent")]
    if name == "split-path" and len(others) == 1 and is_computed(others[0]):
        return Value(joined_path([others[0], ".."]) or values.unknown("(...)"), "string")
    if name not in ("join-path", "resolve-path", "convert-path"):
        return None
    flags = [each.lower() for each in words if isinstance(each, Parameter)]
    parts = [each for each in words[1:] if not isinstance(each, Parameter)]
    is_plain = flags in ([], ["-path"], ["-literalpath"], ["-path", "-childpath"])
    if not is_plain or not parts or any(each is COMMA or each is NEXT for each in parts):
        return None
    if len(parts) == 1 and is_list(parts[0]):
        return None
    path = joined_path(parts)
    return None if path is None else Value(path, "string")
