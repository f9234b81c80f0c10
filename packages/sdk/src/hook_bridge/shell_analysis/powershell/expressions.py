"""Reads PowerShell's expressions: their values where the text tells, and what they call."""

import re
from abc import abstractmethod

from hook_bridge.shell_analysis.powershell import values
from hook_bridge.shell_analysis.powershell.members import (
    Kind,
    Value,
    is_a_file,
    is_harmless,
    known_result,
    member,
)
from hook_bridge.shell_analysis.powershell.strings import (
    BLANKS,
    DASHES,
    DOUBLE,
    LINES,
    SINGLE,
    VARIABLE,
    Strings,
    add_command,
)
from hook_bridge.shell_analysis.syntax import (
    ANYTHING,
    Block,
    Item,
    Parameter,
    Script,
    Step,
    Word,
    is_computed,
    is_list,
)
from hook_bridge.shell_analysis.table import TABLE, dotnet

NUMERAL = (
    r"(?:0x[\da-f]++|(?:\d++(?:\.(?!\.)\d*+)?|\.\d++)(?:e[-+]?\d++)?)[uldnsy]{0,2}(?:[kmgtp]b)?"
)
_NUMERAL = re.compile(NUMERAL + r"(?!\w)", re.I)
_PREFIX = re.compile(
    rf"(\+\+|[{DASHES}]{{2}})|[{DASHES}](?:b?not|join|[ic]?split)\b|[!+,]|[{DASHES}](?![a-z])", re.I
)
_OPERATOR = re.compile(
    rf"[{DASHES}](?:[ic]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split)"
    rf"|b?(?:and|x?or)|is|isnot|as|f|join|sh[lr])(?![a-z])|\.\.|\?\?|[+/%,?:]|\*(?!>)"
    rf"|[{DASHES}](?![a-z])",
    re.I,
)
_ASSIGNS = re.compile(rf"([{DASHES}+*/%]|\?\?)?=")
_IS_SET = re.compile(r"[^\S\r\n]*+=")
_STEPS = re.compile(rf"[^\S\r\n]*+(\+\+|[{DASHES}]{{2}})")
_TYPE = re.compile(
    r"\[\s*+([\w.+`]++)((?:[\w.+`, ]++|\[(?:[\w.+`, ]++|\[[\w.+`, \[]*+\]+)*+\])*+)\]"
)
_ATTRIBUTE = re.compile(r"\[\s*+[\w.]++(?=\()")
_STARTS_OPERAND = re.compile(rf"[^\S\r\n]*+(?:[$(@\[{{\d!{SINGLE}{DOUBLE}]|[{DASHES}][\d$])")
MEMBER = re.compile(rf"(\??\.|::)(?=[^\W\d]|[$({SINGLE}{DOUBLE}])|\??\[")
_DOT_AT_LINE_END = re.compile(r"(\.|::)\s++(?=[^\W\d])")
_NAME = re.compile(r"\w++")
_KEY = re.compile(r"[\w.-]++(?=\s*+=)")
_NAMED_ARGUMENT = re.compile(r"[^\W\d]\w*+\s*+(=\s*+)?")
_HARMLESS_DEFAULT = re.compile(
    r"""(?i)\$PSDefaultParameterValues\[(['"])[\w*-]++:(Encoding|ErrorAction|UseBasicParsing)\1\]"""
)
_ENTRY_END = re.compile(r"[;\r\n]")


_FOLDERS = ("HOME", "PWD", "USERPROFILE", "TEMP", "APPDATA", "LOCALAPPDATA")
_GIVE_TEXT = {"-replace", "-join", "-split", "-f"}


class Expressions(Strings):
    _splatted: frozenset[str]
    """The names that follow an `@` anywhere in the text."""

    _piped_value: str | None = None
    """What the next block is run for, item by item, if the text gives that."""
    _holds: dict[str, str]
    """For a variable, `text` or `table` if each of its assignments so far gave it one."""

    def _is_text(self, value: Value) -> bool:
        """Whether the value is surely a string, or a list of them."""
        if value.kind in ("variable", "element") and value.root in self._holds:
            return self._holds[value.root] == "text"
        return value.kind == "string" or dotnet.SURELY_TEXT.search(value.word)

    @abstractmethod
    def _one_statement(self) -> Step[Script]:
        """Read the statement after an `=`."""

    def _expression(self, item: Item, *, has_commas: bool = True) -> Step[Value]:
        start = self._at
        parts: list[Value] = [(yield from self._operand(item))]
        operators: list[str] = []
        while True:
            end = self._at
            self._take(BLANKS)
            if assigns := self._take(_ASSIGNS):
                is_plain = not assigns[1] and len(parts) == 1
                yield from self._assignment(parts, item, is_plain=is_plain)
                return Value(values.unknown("(...)"))
            if (self._next() == "," and not has_commas) or not (found := self._take(_OPERATOR)):
                break
            operators.append(found[0].lower())
            self._take(LINES)
            parts.append((yield from self._operand(item)))
            # Given the name of a type, `-as` can make any object, such as one that opens a file.
            self._findings.has_effects |= found[0][1:].lower() == "as" and parts[-1].kind != "type"
        if not operators:
            return parts[0]
        if operators == ["-as"] and (made := self._converted(parts[0], parts[1].root, item)):
            return Value(values.unknown(f"({values.shown(self._text, start, end)})", made))
        if set(operators) == {","}:
            return Value(values.listed([each.word for each in parts]))
        is_text = parts[0].kind == "string" or parts[1].word[:1] in ("\\", "/")
        if set(operators) == {"+"} and is_text:
            return Value(values.concatenated(each.word for each in parts), "string")
        kind: Kind = "string" if set(operators) <= _GIVE_TEXT else "other"
        return Value(values.unknown(f"({values.shown(self._text, start, end)})"), kind)

    def _assignment(self, targets: list[Value], item: Item, *, is_plain: bool) -> Step[None]:
        self._take(LINES)
        start = self._at
        script = yield self._one_statement()
        item.inner.append(script)
        value = script.value
        if value is None:
            value = values.unknown(f"({values.shown(self._text, start, self._at)})", script)
        for target in targets:
            if is_plain and target.kind == "variable":
                splat = script.splat or (values.as_words(value) if is_list(value) else None)
                self._set(target.root, item, value, splat)
                self._write(target.root, item, value)
                holds = "text" if script.gives_text else "table" if script.splat else ""
                self._holds[target.root] = holds * (self._holds.get(target.root, holds) == holds)
            else:
                self._holds[target.root] = self._holds.get(target.root, "") * (
                    target.kind == "property"
                )
                self._change(target, item)

    def _set(self, name: str, item: Item, value: str | None, splat: str | None = None) -> None:
        unknown = values.unknown("(...)")
        item.assignments.append((name, unknown if value is None else value))
        if name[1:] in self._splatted:
            item.assignments.append((f"@{name[1:]}", unknown if splat is None else splat))
        self._doubt_if_special(name)

    def _doubt_if_special(self, name: str) -> None:
        # `$function:ls` is a command, `${C:\a}` a file, and the last gives cmdlets parameters.
        self._findings.in_doubt |= ":" in name or name == "$psdefaultparametervalues"

    def _write(self, name: str, item: Item, value: str | None = None) -> None:
        """List what giving a value to a variable does, if that variable is a file."""
        if path := self._files.get(name):
            text = values.unknown("(...)") if value is None or isinstance(value, Block) else value
            add_command(item, "Set-Content", Parameter("-Path"), path, Parameter("-Value"), text)

    def _change(self, target: Value, item: Item) -> None:
        """Note that a variable, or a part of one, gets a value that we do not follow."""
        if target.root and target.kind != "type":
            self._set(target.root, item, None)
            self._write(target.root, item)
        is_entry = self._holds.get(target.root) == "table" and target.word.count(".") == 1
        if target.kind not in ("variable", "element") and not is_entry:  # as a file's `IsReadOnly`
            self._findings.has_effects |= not dotnet.HARMLESS_TO_SET.search(target.word)

    def _operand(self, item: Item) -> Step[Value]:
        start, changes, casts = self._at, False, []
        while self._has_budget():
            if prefix := self._take(_PREFIX):
                changes |= bool(prefix[1])
                casts.append("")
            elif self._take(_ATTRIBUTE):
                yield self._arguments(item, has_names=True)
                if not self._skips("]"):
                    self._invalid()
            elif (cast := self._sees(_TYPE)) and _STARTS_OPERAND.match(self._text, cast.end()):
                casts.append(self._type(cast))
                self._at = cast.end()
            else:
                break
            self._take(LINES)
        value: Value = yield from self._with_members(item)
        if changes or "ref" in casts or self._take(_STEPS):
            self._change(value, item)
        elif set(casts) <= {"string", "ordered", "array"} or (
            value.splat and casts == ["pscustomobject"]
        ):
            return value
        made = self._converted(value, casts[-1], item) if casts else None
        word = values.unknown(f"({values.shown(self._text, start, self._at)})", made or ANYTHING)
        # What `[int]$n = "1"` assigns is no longer the text.
        return Value(word, "element", value.root) if value.kind == "variable" else Value(word)

    def _converted(self, value: Value, type_name: str, item: Item) -> Script | None:
        """List the constructor that converting the value runs, if the table knows it."""
        name = dotnet.constructor(type_name)
        is_listed = (name,) in TABLE.forms and not self._sees(_IS_SET)
        return add_command(item, name, value.word) if is_listed else None

    def _type(self, found: re.Match[str]) -> str:
        """The name of a type to which a value may be converted, which runs its constructor."""
        name = dotnet.type_name(found[1])
        inner = map(dotnet.type_name, re.findall(r"[\w.+`]+", found[2]))
        self._findings.has_effects |= not all(map(dotnet.HARMLESS_TYPE.fullmatch, (name, *inner)))
        return name

    def _primary(self, item: Item) -> Step[Value]:
        text, start = self._text, self._at
        if self._at_string():
            return Value((yield from self._string(item)), "string")
        if text.startswith(("(", "$(", "@("), start):
            word = yield self._group(item)
            return Value(word, "string" if item.inner[-1].gives_text else "other")
        if self._skips("@{"):
            table: Value = yield self._hashtable(item)
            return table
        if self._next() == "{":
            block = yield self._block()
            item.inner.append(block.script)
            return Value(values.unknown(str(block)), "block")
        if default := self._take(_HARMLESS_DEFAULT):
            return Value(values.unknown(default[0]), "element")
        if variable := self._take(VARIABLE):
            word = self._variable(variable, item, is_read=not self._sees(_IS_SET))
            return Value(word, "variable", self._variable_name(variable))
        if found := self._take(_TYPE):
            is_static = text.startswith("::", self._at)
            name = dotnet.type_name(found[1]) if is_static else self._type(found)
            return Value(values.unknown(found[0]), "type", name)
        if number := self._take(_NUMERAL):
            self._findings.in_doubt |= bool(self._sees(MEMBER))  # `-1.exe` is a program
            return Value(number[0])
        self._invalid()
        return Value(values.unknown("(...)"))

    def _block(self) -> Step[Block]:
        start = self._at
        self._at += 1
        outer, head = self._item_name, Item()
        piped, self._piped_value, self._item_name = self._piped_value, None, "$_"
        if piped is not None:  # the block is then a loop, whose variable gets a name of its own
            self._item_name = f"$_ {start}"
            self._holds[self._item_name] = self._holds.get("$_", "")
            head.is_loop_head, head.assignments = True, [(self._item_name, piped)]
        script = yield self._statements("}", is_captured=False)
        if piped is not None and script.items:
            script.items.insert(0, head)
            script.outline[:0] = ["c", ";"]
        script.runs, self._item_name = "often", outer
        block = Block(values.shown(self._text, start, self._at).replace("(...)", "{...}"))
        block.script = script
        return block

    def _group(self, item: Item) -> Step[str]:
        start, is_array = self._at, self._next() == "@"
        self._at += 1 if self._next() == "(" else 2
        script: Script = yield self._statements(")", is_captured=True)
        item.inner.append(script)
        if is_array and (elements := script.elements) is not None:
            return values.listed(elements)
        if script.value is not None:
            return script.value
        return values.unknown(values.shown(self._text, start, self._at), script)

    def _hashtable(self, item: Item) -> Step[Value]:
        start, is_known = self._at - 2, True
        entries: list[tuple[str, str]] = []
        while True:
            self._take(LINES)
            if self._skips("}"):
                break
            if not self._has_budget():
                self._invalid()
                break
            if self._take(_ENTRY_END):
                continue
            name = self._take(_KEY)
            key = name[0] if name else (yield from self._operand(item)).word
            self._take(BLANKS)
            if not self._skips("="):
                self._invalid()
                break
            self._take(LINES)
            script = yield self._one_statement()
            item.inner.append(script)
            is_known &= not is_computed(key)
            value = values.unknown("(...)", script) if script.value is None else script.value
            entries.append(
                (key, value if self._may_be_known(value) else values.kept_unknown(value))
            )
        word = values.unknown(values.shown(self._text, start, self._at))
        return Value(word, splat=values.as_parameters(entries) if is_known else None)

    def _may_be_known(self, word: str) -> bool:
        return all(
            isinstance(each, str) and (self._holds.get(each) == "text" or each in _FOLDERS)
            for each in (word.sources if isinstance(word, Word) else ())
        )

    def _with_members(self, item: Item, *, is_argument: bool = False) -> Step[Value]:
        """Read a value, with the properties, methods and indexes that follow it."""
        start = self._at
        value: Value = yield from self._primary(item)
        while found := self._take(MEMBER) or (not is_argument and self._take(_DOT_AT_LINE_END)):
            if not self._has_budget():
                self._invalid()
                break
            root, name = "" if value.kind == "type" else value.root, None
            if not found[1]:
                self._take(LINES)
                yield self._expression(item)
                self._take(LINES)
                if not self._skips("]"):
                    self._invalid()
            elif plain := self._take(_NAME):
                name = plain[0].lower()
            else:
                word = (yield from self._primary(item)).word
                name = "" if is_computed(word) else word.lower()
            is_call = name is not None and self._next() in ("(", "{")
            if name is not None and is_call:
                arguments = yield self._arguments(item)
                call = self._call(value, name, arguments, item, is_static=found[1] == "::")
                if call and call.items[0].words[0] in dotnet.HOLD_A_PATH:
                    value = Value(values.unknown(values.shown(self._text, start, self._at), call))
                    continue
                if known := known_result(value, name, arguments):
                    value = Value(known, "string")
                    continue
            text = values.shown(self._text, start, self._at)
            value = member(value, name, text, root, is_call=is_call)
        return value

    def _arguments(self, item: Item, *, has_names: bool = False) -> Step[list[str]]:
        if self._next() == "{":  # as in `.Where{ ... }`
            return [(yield from self._primary(item)).word]
        self._at += 1
        arguments: list[str] = []
        self._take(LINES)
        while not self._skips(")"):
            if not self._has_budget() or (arguments and not self._skips(",")):
                self._invalid()
                break
            self._take(LINES)
            if has_names and (named := self._take(_NAMED_ARGUMENT)) and not named[1]:
                arguments.append(named[0])
            else:
                arguments.append((yield from self._expression(item, has_commas=False)).word)
            self._take(LINES)
        return arguments

    def _call(
        self, owner: Value, method: str, arguments: list[str], item: Item, *, is_static: bool
    ) -> Script | None:
        """List a .NET call as a command, unless it only works out a value."""
        if method == "foreach" and arguments and (f".{arguments[0].lower()}",) in TABLE.forms:
            method, arguments = arguments[0].lower(), arguments[1:]
        if not method or (is_static and owner.kind != "type"):
            self._findings.in_doubt = True
            return None
        if is_static:
            words = [f"[{owner.root}]::{method}", *arguments]
            if dotnet.is_harmless_static(owner.root, method):
                return None
        elif method == "replace" and is_a_file(owner.word):
            words = ["[io.file]::replace", owner.word, *arguments]
        else:
            words = [f".{method}", owner.word, *arguments]
            if owner.root and method in (*dotnet.CHANGE_A_COLLECTION, "remove", "clear", "insert"):
                self._set(owner.root, item, None)
            if is_harmless(method, arguments, is_text=self._is_text(owner)):
                return None
            if (
                method == "remove"
                and owner.kind == "variable"
                and self._holds.get(owner.root) == "table"
            ):
                return None
        return add_command(item, *words)
