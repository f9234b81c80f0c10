"""Splits a command line into items, and an outline of its keywords and operators.

tree-sitter-bash gets bash's grammar right but not its tokens. It drops substitutions in heredocs
and in `${...}`, joins lines, takes `a == b; c` for one word, and needs quadratic time for a long
heredoc line, mostly without reporting an error. So the parser gets only the outline.
"""

import re

from hook_bridge.shell_analysis.syntax import (
    ANYTHING,
    Item,
    Redirect,
    Script,
    Step,
    Word,
    supplied,
    tail,
)
from hook_bridge.shell_analysis.word_scanner import BLANKS, NAMES, WordScanner
from hook_bridge.shell_analysis.words import Pieces

_END = r"(?=[ \t\n;&|)]|\Z)"
_PLAIN = re.compile(r"""(?!=[A-Za-z])[^ \t\n;&|()<>'"\\$`*?\[{~]++""" + _END)
_OPERATOR = re.compile(r"\n|;;&|;;|;&|;|&&|\|\||\|&|\||&(?!>)|\(|\)")
_REDIRECT = re.compile(
    r"(\d*|\{\w+\})(<<<|<<-|<<|<>|<&|(?:>>&?|>&)[|!]?|>[|!]|[<>](?!\())|&>>?[|!]?", re.A
)
_ONLY_PRINT = (["echo"], ["printf"], ["cat"], [":"])
_KEYWORD = re.compile(
    r"(?:if|then|elif|else|fi|while|until|for|select|do|done|case|esac|function|coproc"
    r"|time(?:[ \t]+-p)?(?:[ \t]+--)?|\{|\}|!|\[\[)(?=[ \t\n;&|()<>]|\\\n[ \t]|\Z)"
)
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\[.*?\])?(\+?)=", re.A | re.S)
_PARENTHESES = re.compile(r"[ \t]*\([ \t]*\)")
_SPACE = re.compile(r"(?:[ \t\n]+|\\\n|#[^\n]*)*+")
_IN = re.compile(r"in(?=[ \t\n;(\\])")
_TEST_END = re.compile(r"\]\](?=[ \t\n;&|()<>]|\\\n[ \t]|\Z)")
_TEST_OPERATORS = re.compile(r"(?:[ \t\n()&|]|\\\n|[<>](?!\())*+")
_NUMERIC_TESTS = frozenset({"-eq", "-ne", "-lt", "-le", "-gt", "-ge"})
_JOINED_LINE = re.compile(r"(?:[^\\\n]+|\\.?)*+", re.S)
_OPENERS = {"if": "fi", "while": "done", "until": "done", "{": "}", "(": ")"}
_ENDS_COMMAND = frozenset({"c", "fi", "done", "esac", "}", ")"})


class _State:
    """The scanner's progress through one script."""

    def __init__(self, nested: bool) -> None:
        self.script, self.nested = Script(), nested
        self.item: Item | None = None
        """The item that takes the next word or redirection."""
        self.takes_words = False
        self.open: list[tuple[str, int]] = []
        """For each compound command not yet closed: its closing word, and its first item."""
        self.heredocs: list[tuple[Item, Redirect, bool]] = []
        self._before_pipe: Item | None = None
        self._group_feeders: list[Item | None] = []
        """For each of `open`, the item that is piped into it."""

    def begin(self, outline: str = "c", *, takes_words: bool = False) -> Item:
        self.item, self.takes_words = Item(), takes_words
        if self.script.outline[-2:] == ["c", "|"]:
            self.item.piped = self.script.items[-1]
        self.item.fed_by = self._take_feeder()
        self.script.items.append(self.item)
        self.script.outline.append(outline)
        return self.item

    def mark(self, outline: str) -> None:
        self.item = None
        self.script.outline.append(outline)
        if outline in ("|", "|&") and self.script.items:
            self._before_pipe = self.script.items[-1]
            self._before_pipe.feeds = True

    def enter(self, closer: str) -> None:
        self._group_feeders.append(self._take_feeder())
        self.open.append((closer, len(self.script.items)))

    def _take_feeder(self) -> Item | None:
        del self._group_feeders[len(self.open) :]
        feeder, self._before_pipe = self._before_pipe, None
        return feeder or (self._group_feeders[-1] if self._group_feeders else None)


class Scanner(WordScanner):
    def script(self, *, nested: bool = False) -> Step[Script]:
        state = _State(nested)
        while self.goes_on():
            self.take(BLANKS)
            if self.at == len(self.text):
                break
            if state.item is None and (keyword := self.take(_KEYWORD)):
                yield self._keyword(state, keyword)
            elif state.item and state.item.words and (plain := self.take(_PLAIN)):
                state.item.words.append(plain)
            elif operator := self.take(_OPERATOR):
                if operator == ")" and nested and not state.open:
                    self.findings.in_doubt |= bool(state.heredocs)
                    return state.script
                yield from self._operator(state, operator)
            elif redirect := _REDIRECT.match(self.text, self.at):
                yield self._redirect(state, redirect)
            elif state.item and not state.takes_words:
                state.item = None  # as in `fi done`. Only a keyword may follow here.
                self.findings.in_doubt |= not _KEYWORD.match(self.text, self.at)
            else:
                yield from self._command_word(state)
        self.findings.in_doubt |= nested or bool(state.open or state.heredocs)
        return state.script

    def _command_word(self, state: _State) -> Step[None]:
        is_first = state.item is None
        item, start = state.item or state.begin(takes_words=True), self.at
        plain = self.take(_PLAIN)
        pieces: Pieces | None = None if plain else (yield self.word(item))
        if not item.words and (found := _ASSIGNMENT.match(self.text, start, self.at)):
            self._assignment(item, found, pieces.word() if pieces else plain)
        elif is_first and self.take(_PARENTHESES):
            state.script.items.pop()
            state.script.outline.pop()
            self._function(state, plain or self.text[start : start + 100].partition("(")[0])
        else:
            item.words += pieces.words(self.findings) if pieces else [plain]

    def _function(self, state: _State, name: str) -> None:
        state.mark("f ()")
        if name.strip() in ("cd", "pushd", "popd") or not re.fullmatch(r"[\w:.-]+\s*", name):
            self.doubt()

    def _assignment(self, item: Item, found: re.Match[str], word: str) -> None:
        name, subscript, appends = found.groups("")
        if self.findings.spend(0, len(subscript)):
            self.findings.arithmetic += NAMES.findall(subscript)
            self.findings.in_doubt |= "$(" in subscript or "`" in subscript
        value = tail(word, word.find("=") + 1)
        item.assignments.append((name, supplied(value) if subscript or appends else value))

    def _operator(self, state: _State, operator: str) -> Step[None]:
        if operator == "\n":
            if state.item or state.script.outline[-1:] == ["c"]:
                state.mark(";")
            if state.heredocs:
                yield self._heredocs(state)
        elif operator == "(":
            self.findings.in_doubt |= state.item is not None
            self.at -= 1
            item = Item()
            if self.text.startswith("((", self.at) and (yield self.arithmetic(item)):
                state.begin().inner = item.inner
                self.findings.bash_only += 1
            else:
                self.at += 1
                state.enter(")")
                state.mark("(")
        elif operator == ")":
            self._close(state, ")")
        elif operator in (";;", ";&", ";;&"):
            state.mark(";;")
            if state.open and state.open[-1][0] == "esac":
                yield self._patterns(state)
        else:
            state.mark(operator)

    def _close(self, state: _State, closer: str) -> None:
        items = state.script.items
        if closer == "esac" and state.script.outline[-1:] != [";;"]:
            if state.script.outline[-1:] == [";"]:
                state.script.outline.pop()
            state.mark(";;")
        elif closer != ")" and state.script.outline[-1] in _ENDS_COMMAND:
            state.mark(";")
        state.mark(closer)
        if (
            state.open
            and state.open[-1][0] == closer
            and (first := state.open.pop()[1]) < len(items)
        ):
            state.item, state.takes_words = Item(), False
            items[first].groups.append((state.item, len(items) - 1))
        else:
            self.doubt()

    def _keyword(self, state: _State, keyword: str) -> Step[None]:
        outline = state.script.outline
        if keyword in ("fi", "done", "}", "esac"):
            if outline:
                self._close(state, keyword)
            else:
                self.doubt()
        elif keyword in _OPENERS:
            state.enter(_OPENERS[keyword])
            state.mark(keyword)
        elif keyword in ("then", "elif", "else", "do"):
            state.mark("; " + keyword if outline and outline[-1] in _ENDS_COMMAND else keyword)
        elif keyword in ("for", "select"):
            yield self._loop_head(state, keyword)
        elif keyword == "case":
            state.enter("esac")
            self.take(BLANKS)
            yield self.word(state.begin("case c in"))
            yield self._lines(state)
            self.findings.in_doubt |= not self.take(_IN)
            yield self._patterns(state)
        elif keyword == "[[":
            yield self._test(state.begin())
        elif keyword == "function":
            self.take(BLANKS)
            self._function(state, (yield self.word(Item())).word())
            self.take(_PARENTHESES)
        elif keyword == "coproc":
            self.doubt()  # the next word may be a name, or the program
        elif keyword != "!":
            # In sh or after a pipe, `time` is a program and not a keyword, and takes other flags.
            self.take(BLANKS)
            if self.text.startswith("-", self.at):
                state.begin(takes_words=True).words.append("time")

    def _lines(self, state: _State) -> Step[None]:
        """Pass blank lines and comments, and the heredocs that start there."""
        self.take(BLANKS)
        if state.heredocs and self.text.startswith("\n", self.at):
            self.at += 1
            yield self._heredocs(state)
        self.take(_SPACE)

    def _words(self, item: Item) -> Step[list[str]]:
        """Read words up to the next operator."""
        found: list[str] = []
        while True:
            self.take(BLANKS)
            start = self.at
            pieces: Pieces = yield self.word(item)
            if self.at == start:
                return found
            found += pieces.words(self.findings)

    def _loop_head(self, state: _State, keyword: str) -> Step[None]:
        state.enter("done")
        item = state.begin("for v in c ;")
        self.take(BLANKS)
        if self.text.startswith("((", self.at):
            if not (yield self.arithmetic(item)):
                self.doubt()
        else:
            name = self.take(NAMES)
            yield self._lines(state)
            values: list[str] = [supplied("$@")]
            if self.take(_IN):
                values = yield self._words(item)
                item.operands += values
            if keyword == "select":  # the answer may be none of the words
                values = [*values, supplied("")]
            item.assignments += [(name, value) for value in values]
            item.is_loop_head = True
            self.findings.in_doubt |= not name
        self.take(BLANKS)
        self.at += self.text.startswith(";", self.at)
        state.item = None

    def _patterns(self, state: _State) -> Step[None]:
        """Read the patterns of a `case` branch, if one comes before `esac`."""
        yield self._lines(state)
        state.item = None
        if (keyword := _KEYWORD.match(self.text, self.at)) and keyword[0] == "esac":
            return
        item = state.begin("c )")
        self.at += self.text.startswith("(", self.at)
        yield self._words(item)
        while self.text.startswith("|", self.at):
            self.at += 1
            yield self._words(item)
        if self.text.startswith(")", self.at):
            self.at += 1
        else:
            self.doubt()
        state.item = None

    def _test(self, item: Item) -> Step[None]:
        """Read the rest of `[[ ... ]]`."""
        words: list[str] = []
        while self.goes_on():
            between = self.take(_TEST_OPERATORS)
            self.findings.bash_only += bool(between.strip())
            if self.take(_TEST_END):
                break
            start = self.at
            words.append((yield self.word(item)).word())
            if self.at == start or self.text[start] == "#":
                self.doubt()
                break
        else:
            self.doubt()
        for before, operator, after in zip(["", *words], words, words[1:], strict=False):
            if operator in _NUMERIC_TESTS:
                self._evaluates(before)
            if operator in _NUMERIC_TESTS or (operator == "-v" and not after.isidentifier()):
                self._evaluates(after)
            elif operator in ("-e", "-f", "-d", "-r", "-w", "-x", "-s", "-L"):
                item.operands.append(after)

    def _evaluates(self, word: str) -> None:
        fixed, sources = (word.fixed, word.sources) if isinstance(word, Word) else (word, ())
        self.findings.arithmetic += [*NAMES.findall(fixed), *sources]
        self.findings.in_doubt |= "$" in fixed or "`" in fixed

    def _redirect(self, state: _State, match: re.Match[str]) -> Step[None]:
        item = state.item or state.begin(takes_words=True)
        descriptor, operator = match[1] or "", match[2] or match[0]
        self.at = match.end()
        if self.take(BLANKS) and operator[-1] == "!":
            # This is zsh's `>|`. To bash the file is `!`, and the next word is an argument.
            self.findings.in_doubt |= item.words[:1] not in _ONLY_PRINT or "-v" in item.words[:2]
            self.findings.in_doubt |= self.text.startswith("-", self.at)
        start = self.at
        if operator in ("<&", ">&") and self.text.startswith("-", start):
            self.at += 1  # the dash is a whole token: `>&-rm` runs rm
            targets = ["-"]
        else:
            pieces: Pieces = yield self.word(item)
            targets = [pieces.word()] if "<<" in operator else pieces.words(self.findings)
        self.findings.in_doubt |= self.at == start or len(targets) != 1
        redirect = Redirect(descriptor, operator, targets[0] if targets else "")
        item.redirects.append(redirect)
        written = self.text[start : min(self.at, start + 1000)]
        if descriptor.startswith("{"):
            item.assignments.append((descriptor[1:-1], supplied(written, ANYTHING)))
        if operator in ("<<", "<<-"):
            self.findings.in_doubt |= bool(re.search(r"\$[({'\"]|[`\n]|^.{1000}", written))
            state.heredocs.append((item, redirect, bool(re.search(r"""['"\\]""", written))))
        elif operator[0] == "&":
            self.findings.bash_only += 1
        elif operator == ">&" and re.search(r"[$`]", getattr(targets[0], "fixed", targets[0])):
            self.doubt()  # bash expands this target twice

    def _heredocs(self, state: _State) -> Step[None]:
        waiting, state.heredocs = state.heredocs, []
        for item, redirect, is_quoted in waiting:
            redirect.text = body = self._body(redirect, is_quoted, state.nested)
            if self.findings.spend(0, len(body)) and not is_quoted:
                redirect.text = yield Scanner(body, self.findings).heredoc_text(item)

    def _body(self, redirect: Redirect, is_quoted: bool, nested: bool) -> str:
        text, delimiter, at = self.text, str(redirect.target), self.at
        indent = "\t" if redirect.operator == "<<-" else ""
        lines = []
        while at < len(text):
            if is_quoted and not indent and not text.startswith(delimiter, at):
                end = text.find(f"\n{delimiter}", at) + 1 or len(text)  # the first possible end
                lines.append(text[at:end].removesuffix("\n") + "\n")
                at = end
                continue
            end = text.find("\n", at)
            line = text[at : end if end >= 0 else None]
            length = len(line)
            if not is_quoted and line.endswith("\\") and (joined := _JOINED_LINE.match(text, at)):
                line, length = joined[0].replace("\\\n", ""), len(joined[0])
            line = line.lstrip(indent)
            if line == delimiter:
                at += length + 1
                break
            if nested and line.startswith(delimiter) and ")" in line:
                self.doubt()  # some versions of bash end both the heredoc and the `$(` here
                at += length - len(line) + len(delimiter)
                break
            lines.append(line + "\n")
            at += length + 1
        self.findings.spend(0, 8 * len(lines))
        self.at = min(at, len(text))
        return "".join(lines)
