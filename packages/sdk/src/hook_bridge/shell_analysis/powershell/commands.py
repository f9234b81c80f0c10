"""Reads the words and redirections of one PowerShell command."""

import re

from hook_bridge.shell_analysis.cmd.words import split
from hook_bridge.shell_analysis.powershell import values
from hook_bridge.shell_analysis.powershell.expressions import (
    MEMBER,
    Expressions,
)
from hook_bridge.shell_analysis.powershell.members import Value
from hook_bridge.shell_analysis.powershell.strings import (
    BLANKS,
    DASHES,
    DOUBLE,
    ENDS_A_WORD,
    LINES,
    SINGLE,
    VARIABLE,
)
from hook_bridge.shell_analysis.syntax import (
    COMMA,
    NEXT,
    Block,
    Discard,
    Item,
    Parameter,
    Redirect,
    Step,
)

END = f"(?![^{ENDS_A_WORD}])"
ENDS_COMMAND = re.compile(r"[\r\n;|&)}]|\Z")
_REDIRECTION = re.compile(r"([1-6*]?)(?:(>&)([12])|(>>?))")
_PARAMETER = re.compile(rf"[{DASHES}]((?:[^\W\d]|\?)[\w?-]*+)(?:(:)|{END})")
_ODD_PARAMETER = re.compile(rf"[{DASHES}](?:[^\W\d]|\?)[^{ENDS_A_WORD}{SINGLE}{DOUBLE}]*?[`#]")
_END_OF_PARAMETERS = re.compile(f"[{DASHES}]{{2}}{END}")
_VERBATIM = re.compile(
    rf"--%{END}((?:[^\r\n|&{DOUBLE}]++|&(?!&)|[{DOUBLE}][^\r\n{DOUBLE}]*+[{DOUBLE}]?)*+)"
)
SPLAT = re.compile(rf"@(\w++){END}")
_ODD_NAME = re.compile(rf"[1-6*]?>|[]:]|[^{ENDS_A_WORD}]*?(`(?!\S)|\w\$\()")
_WORD_END = re.compile(END)


class Commands(Expressions):
    def _redirection(self, item: Item) -> Step[bool]:
        if not (found := self._take(_REDIRECTION)):
            return False
        target = found[3]
        if not target:
            self._take(BLANKS)
            if self._sees(ENDS_COMMAND):
                self._invalid()
                return True
            start = self._at
            target = yield from self._argument(item)
            if isinstance(target, Block):
                item.inner.append(target.script)
            if self._at - start == len("$null") and self._text[start : self._at].lower() == "$null":
                target = Discard(target)
        item.redirects.append(Redirect(found[1], found[2] or found[4], target))
        return True

    def _words(self, item: Item) -> Step[None]:
        words, has_parameters = item.words, True
        while True:
            self._take(BLANKS)
            if self._sees(ENDS_COMMAND) or not self._has_budget():
                return
            if self._skips(","):
                end = self._at
                self._take(LINES)
                words.append(COMMA if end == self._at else NEXT)
                if len(words) == 1:
                    self._invalid()
            elif not words:
                self._findings.in_doubt |= bool(self._sees(_ODD_NAME))
                words.append((yield from self._argument(item)))
            elif (yield from self._redirection(item)):
                pass
            elif verbatim := self._take(_VERBATIM):
                words += split(verbatim[1])
                self._findings.spend(len(words))
            elif has_parameters and self._take(_END_OF_PARAMETERS):
                words.append(Parameter("--"))
                has_parameters = False
            elif has_parameters and (found := self._take(_PARAMETER)):
                is_apart = found[2] and self._next().isspace()
                words.append(Parameter(f"-{found[1]}{found[2] or ''}{' ' * bool(is_apart)}"))
            else:
                self._findings.in_doubt |= bool(self._sees(_ODD_PARAMETER))
                words.append((yield from self._argument(item)))

    def _argument(self, item: Item) -> Step[str]:
        text, start = self._text, self._at
        if self._next() == "{":
            block: Block = yield self._block()
            self._findings.in_doubt |= bool(self._sees(MEMBER))
            return block
        if splat := self._take(SPLAT):
            return values.unknown(splat[0], splat[0].lower())
        variable = self._sees(VARIABLE)
        is_alone = variable and (
            _WORD_END.match(text, variable.end()) or MEMBER.match(text, variable.end())
        )
        if is_alone or self._at_string() or text.startswith(("(", "$(", "@(", "@{"), start):
            value: Value = yield self._with_members(item, is_argument=True)
            return value.word
        if self._next() == "<":
            self._invalid()
        word: str = yield from self._bare_word(item)
        if self._at == start:
            self._invalid()
            self._at += 1
        return word
