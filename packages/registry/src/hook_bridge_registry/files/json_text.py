"""Edits JSON, which may have comments, and leaves every byte outside the edit as it was."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

MAX_DEPTH = 128
_BLANK = " \t\r\n"
_GAP = re.compile(r"(?:[ \t\r\n]+|//[^\r\n]*|/\*.*?\*/)*+", re.DOTALL)
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_CLOSERS = {"{": "}", "[": "]"}


@dataclass(eq=False)
class Item:
    """A member of an object or of an array, with the blank space and comments around it."""

    lead: str
    key: str | None
    head: str
    """The key as written, up to the value."""
    node: "Node"
    trail: str = ""
    """What stands between the value and its comma."""

    def comments(self, *, inner_only: bool = False) -> list[str]:
        after_key = self.head and self.head[_DECODER.raw_decode(self.head)[1] :]
        inner = _COMMENT.findall(after_key) + self.node.comments()
        if inner_only:
            return inner
        return _COMMENT.findall(self.lead) + inner + _COMMENT.findall(self.trail)


@dataclass(eq=False)
class Node:
    text: str
    """A scalar as written, or a container's opening bracket."""
    start: int
    indent: str
    scalar: Any = None
    items: list[Item] = field(default_factory=list)
    closing: str = ""

    @property
    def value(self) -> Any:
        if self.text == "{":
            return {item.key: item.node.value for item in self.items}
        return [item.node.value for item in self.items] if self.text == "[" else self.scalar

    def item(self, key: str) -> Item | None:
        """The last item with `key`, which is the item that a JSON reader goes by."""
        return next((item for item in reversed(self.items) if item.key == key), None)

    def get(self, key: str) -> "Node | None":
        return item.node if (item := self.item(key)) else None

    def comments(self) -> list[str]:
        """Each comment inside this value."""
        inner = [comment for item in self.items for comment in item.comments()]
        return inner + _COMMENT.findall(self.closing)

    def remove(self, item: Item, *, keep_inner_comments: bool = False) -> None:
        """Undo `Document.add`. Comments around the item stay."""
        index = self.items.index(item)
        del self.items[index]
        before = item.lead
        if keep_inner_comments:
            line_end = "\r\n" if "\r" in "".join([item.lead, *item.node.parts()]) else "\n"
            for comment in item.comments(inner_only=True):
                before += comment + line_end + item.node.indent
        before += item.trail.lstrip(_BLANK)
        if index < len(self.items):
            after = self.items[index].lead
            self.items[index].lead = _join(before, after) if after.strip() else before
            return
        self.closing = _join(before, self.closing)
        if self.items:
            self.closing, self.items[-1].trail = self.items[-1].trail + self.closing, ""

    def parts(self) -> Iterator[str]:
        yield self.text
        if self.text in _CLOSERS:
            for index, item in enumerate(self.items, 1):
                yield item.lead + item.head
                yield from item.node.parts()
                yield item.trail + "," * (index < len(self.items))
            yield self.closing + _CLOSERS[self.text]


def _join(first: str, second: str) -> str:
    """Join two gaps between items. A line comment in the first gap keeps its line end."""
    comments = first.rstrip(_BLANK)
    if "//" in comments.rpartition("\n")[2] and not second.lstrip(" \t\r").startswith("\n"):
        return first + second.lstrip(_BLANK)
    return comments + second


class Document:
    """A parsed JSON text. Bad text raises JSONDecodeError, which has the line and the column."""

    def __init__(self, text: str, *, comments: bool = True, duplicate_keys: bool = True) -> None:
        self.bom = "\ufeff" * text.startswith("\ufeff")
        self._parser = _Parser(text.removeprefix("\ufeff"), comments, duplicate_keys)
        self._before, self.root, self._after = self._parser.document()
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        first = self.root.items[0].lead if self.root.items else ""
        self._step = first.rpartition("\n")[2] if "\n" in first else "  "
        self._step = self._step[: len(self._step) - len(self._step.lstrip(_BLANK))]

    def __str__(self) -> str:
        return "".join([self.bom, self._before, *self.root.parts(), self._after])

    def place(self, path: Sequence[str | int]) -> str:
        """Name the line of the value at `path`, or else the line of the nearest enclosing value."""
        node = self.root
        for step in path:
            if isinstance(step, int) and step < len(node.items):
                node = node.items[step].node
            else:
                node = node.get(str(step)) or node
        line = self._parser.text.count("\n", 0, node.start) + 1
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        return f"line {line}" + (steps and f" ({steps.lstrip('.')})")

    def add(self, parent: Node, value: Any, key: str | None = None) -> Item:
        """Append a value to a container, in the layout of the container's other items."""
        comments = parent.closing.rstrip(_BLANK)
        blank = parent.closing[len(comments) :]
        if parent.items and "\n" not in parent.items[-1].lead + parent.closing:
            lead, indent = " ", None
        else:
            indent = parent.items[-1].node.indent if parent.items else parent.indent
            indent += self._step * (indent == parent.indent)
            lead = self._line_end + indent
            if not parent.items and "\n" not in blank:
                blank = self._line_end + parent.indent
        head = "" if key is None else json.dumps(key, ensure_ascii=False) + ": "
        item = Item(comments + lead, key, head, self._node(value, indent))
        parent.items.append(item)
        parent.closing = blank
        return item

    def assign(self, item: Item, value: Any) -> None:
        """Change a value. In an object, only the keys that differ are touched."""
        node = item.node
        if node.text == "{" and isinstance(value, dict):
            for stale in [each for each in node.items if each.key not in value]:
                node.remove(stale)
            for key, inner in value.items():
                if found := node.item(key):
                    self.assign(found, inner)
                else:
                    self.add(node, inner, key)
        elif json.dumps(node.value) != json.dumps(value):
            item.node = self._node(value, node.indent if "\n" in item.lead else None)

    def _node(self, value: Any, indent: str | None) -> Node:
        text = json.dumps(value, ensure_ascii=False, indent=None if indent is None else self._step)
        text = text.replace("\n", self._line_end + (indent or ""))
        return _Parser(text, False, True).node(indent or "", 0)


class _Parser:
    def __init__(self, text: str, comments: bool, duplicate_keys: bool) -> None:
        self.text = text
        self._at = 0
        self._comments = comments
        self._duplicate_keys = duplicate_keys

    def document(self) -> tuple[str, Node, str]:
        before, root, after = self._gap(), self.node("", 0), self._gap()
        if self._at < len(self.text):
            self._fail("there is more text after the JSON value")
        return before, root, after

    def node(self, indent: str, depth: int) -> Node:
        start, opener = self._at, self.text[self._at : self._at + 1]
        if opener not in _CLOSERS:
            # Python's decoder would accept NaN and Infinity, which are not JSON.
            if opener in ("N", "I") or self.text.startswith("-I", start):
                self._fail("Expecting value")
            try:
                scalar, self._at = _DECODER.raw_decode(self.text, start)
            except json.JSONDecodeError:
                raise
            except ValueError:
                self._fail("this number is too long")
            return Node(self.text[start : self._at], start, indent, scalar)
        if depth == MAX_DEPTH:
            self._fail(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
        self._at += 1
        node, keys = Node(opener, start, indent), set[str]()
        while True:
            lead = self._gap()
            if self._takes(_CLOSERS[opener]):
                if node.items:
                    self._at -= len(lead) + 2
                    self._fail("a trailing comma is not allowed")
                node.closing = lead
                return node
            if "\n" in lead:
                line = lead.rpartition("\n")[2]
                indent = line[: len(line) - len(line.lstrip(_BLANK))]
            key, head = self._key(keys) if opener == "{" else (None, "")
            node.items.append(item := Item(lead, key, head, self.node(indent, depth + 1)))
            gap = self._gap()
            if self._takes(_CLOSERS[opener]):
                node.closing = gap
                return node
            if not self._takes(","):
                self._fail(f"Expecting ',' or '{_CLOSERS[opener]}'")
            item.trail = gap

    def _key(self, seen: set[str]) -> tuple[str, str]:
        start = self._at
        if not self.text.startswith('"', start):
            self._fail("Expecting a key in double quotes")
        key, end = _DECODER.raw_decode(self.text, start)
        if key in seen and not self._duplicate_keys:
            self._fail(f"the key {key!r} stands twice")
        seen.add(key)
        self._at = end
        self._gap()
        if not self._takes(":"):
            self._fail("Expecting ':'")
        self._gap()
        return key, self.text[start : self._at]

    def _gap(self) -> str:
        found = _GAP.match(self.text, self._at)
        assert found is not None
        if not self._comments and "/" in found[0]:
            self._at += found[0].index("/")
            self._fail("a comment is not allowed")
        self._at = found.end()
        return found[0]

    def _takes(self, character: str) -> bool:
        found = self.text.startswith(character, self._at)
        self._at += found
        return found

    def _fail(self, cause: str) -> NoReturn:
        raise json.JSONDecodeError(cause, self.text, self._at)


_DECODER = json.JSONDecoder()
