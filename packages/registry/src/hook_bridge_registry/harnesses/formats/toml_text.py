"""Edits TOML, and leaves every byte outside the edit as it was.

`tomllib` reads the text, and checks the result of each edit. This module only finds where each
value stands. tomlkit cannot do the job: it moves a table that stands apart from others of its
array, and loses comments in an inline array.
"""

import json
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from hook_bridge_registry.errors import RegistryError
from hook_bridge_runner.harnesses.links import Json

Keys = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

_ONE_LINE_STRING = r""""(?:\\.|[^"\\])*+"|'[^']*+'"""
_STRING = r'"""(?:\\.|[^"\\]|""?(?!"))*+"{3,5}' + r"|'''.*?'{3,5}|" + _ONE_LINE_STRING
_SCALAR = re.compile(rf"{_STRING}|[^\s,\]}}#]+(?: \d[^\s,\]}}#]*)?", re.DOTALL)  # or date and time
_KEY = rf"""(?:{_ONE_LINE_STRING}|[^"'=\]])++"""
_PAIR = re.compile(rf"({_KEY})=[ \t]*")
_HEADER = re.compile(rf"(\[\[?)({_KEY})\]\]?")
_GAP = re.compile(r"(?:[\s,\ufeff]|#[^\n]*)*+")
_REST_OF_LINE = re.compile(r"[ \t]*(?P<comma>,?)[ \t]*(?P<comment>#[^\r\n]*)?(?P<end>\r?\n|\Z)")


def parse_toml(path: Path, text: str) -> Json:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RegistryError(f"{path}: {error}") from None


class _Piece(NamedTuple):
    """A table's header, a key with its value, or an item of an array."""

    keys: Keys
    start: int
    value: int | None
    """Where the value starts. None for a header."""
    end: int
    within: Keys
    """The table or the array in which the piece is written."""
    is_inline: bool = False


class Document:
    """A TOML text. Each line that is added ends in `mark`, a comment with its leading space."""

    def __init__(self, path: Path, text: str, mark: str = "") -> None:
        self._path, self._mark = path, mark
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._read(text, parse_toml(path, text))

    def _read(self, text: str, value: Json) -> None:
        self.text, self.value = text, value
        self._pieces = list(_statements(text))

    def place(self, keys: Keys) -> str:
        """Name the line of the value at `keys`, or else the line of the nearest enclosing value."""
        found = (each for size in range(len(keys), 0, -1) for each in self._under(keys[:size]))
        start = next((each.start for each in found), 0)
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in keys)
        return f"line {self.text.count(chr(10), 0, start) + 1} ({steps.lstrip('.')})"

    def is_inline(self, keys: Keys) -> bool:
        """Whether the value at `keys` is written after an `=`, alone or as a part of another."""
        pairs = (each.keys for each in self._pieces if each.value is not None)
        return any(each == keys[: len(each)] for each in pairs)

    def append(self, keys: Keys, *tables: Json) -> None:
        """Add tables to an array of tables, which need not be there yet."""
        wanted = deepcopy(self.value)
        listed = _holder(wanted, keys).setdefault(keys[-1], [])
        is_inline = self._pair(keys) is not None
        lines: list[str] = []
        for table in tables:
            listed.append(table)
            if array := is_inline and self._pair(keys):
                self._commit(keys, wanted, self._with_item(array, _written(table)))
            else:
                lines += [""] * bool(lines and not self._mark)
                lines += [f"[[{_dotted(keys)}]]", *(_pair(*each) for each in table.items())]
        if lines:
            self._commit(keys, wanted, self._with_table(lines))

    def set(self, keys: Keys, value: Any) -> None:
        """Change a value, or add it."""
        wanted = deepcopy(self.value)
        _holder(wanted, keys)[keys[-1]] = value
        if old := self._pair(keys):
            self._commit(
                keys, wanted, self.text[: old.value] + _written(value) + self.text[old.end :]
            )
            return
        line, table = _pair(str(keys[-1]), value), keys[:-1]
        if inline := self._pair(table):
            self._commit(keys, wanted, self._with_item(inline, line))
        elif header := next((each for each in self._pieces if each.keys == table), None):
            own = (each for each in self._pieces if each.within == table and each.value)
            rest = _REST_OF_LINE.match(self.text, max(each.end for each in (header, *own)))
            assert rest is not None
            self._commit(keys, wanted, self._with_lines(rest.end(), [line]))
        else:  # a table that dotted keys have made takes no header
            dotted = f"{_dotted(keys)} = {_written(value)}"
            at_top = self._with_lines(self.text.startswith("\ufeff"), [dotted])
            self._commit(keys, wanted, self._with_table([f"[{_dotted(table)}]", line]), at_top)

    def assign(self, keys: Keys, old: Json, new: Json) -> None:
        """Change a table from `old` to `new`. Only the keys that differ are touched."""
        for key, value in new.items():
            if old.get(key) != value:
                self.set((*keys, key), value)
        for key in old.keys() - new.keys():
            self.remove((*keys, key))

    def remove(self, keys: Keys) -> None:
        """Undo `append` or `set`. The user's comments stay."""
        wanted, text = deepcopy(self.value), self.text
        del _holder(wanted, keys)[keys[-1]]
        pieces = self._under(keys)
        if pieces[0].is_inline:
            text = self._without_item(pieces[0])
        for piece in reversed([each for each in pieces if not each.is_inline]):
            text = self._without_line(text, piece)
        self._commit(keys, wanted, text)

    def remove_tables(self, keys: Keys, indexes: Collection[int]) -> None:
        """As `remove`, for many tables of one array. The result is checked only once."""
        if self.is_inline(keys):
            for index in sorted(indexes, reverse=True):
                self.remove((*keys, index))
        elif gone := {(*keys, each) for each in indexes}:
            wanted, text = deepcopy(self.value), self.text
            listed = _holder(wanted, keys)[keys[-1]]
            listed[:] = (each for at, each in enumerate(listed) if (*keys, at) not in gone)
            for piece in reversed(self._pieces):
                if piece.keys[: len(keys) + 1] in gone and not piece.is_inline:
                    text = self._without_line(text, piece)
            self._commit(keys, wanted, text)

    def remove_marked(self) -> bool:
        """Take out the lines that end in the mark. False if another line belongs to those."""
        rests = ((each, _REST_OF_LINE.match(self.text, each.end)) for each in self._pieces)
        ours = [each for each, rest in rests if rest and self._is_mark(rest["comment"])]
        tables = {each.keys for each in ours if each.value is None}
        items = [each for each in tables if isinstance(each[-1], int)]
        for each in set(self._pieces) - set(ours):
            if each.within in tables or any(each.keys[: len(item)] == item for item in items):
                return False
        text = self.text
        for piece in reversed(ours):
            text = self._without_line(text, piece)
        self._read(text, parse_toml(self._path, text))
        return True

    def _commit(self, keys: Keys, wanted: Json, *attempts: str) -> None:
        for text in attempts:
            with suppress(RegistryError):
                if _essence(value := parse_toml(self._path, text)) == _essence(wanted):
                    return self._read(text, value)
        raise RegistryError(
            f"{self._path}: `{_dotted(keys)}` cannot be edited the way it is written. "
            "Write its tables with [headers], and run this again."
        )

    def _under(self, keys: Keys) -> list[_Piece]:
        return [each for each in self._pieces if each.keys[: len(keys)] == keys]

    def _pair(self, keys: Keys) -> _Piece | None:
        return next((e for e in self._pieces if e.keys == keys and e.value is not None), None)

    def _is_mark(self, comment: str | None) -> bool:
        return bool(comment and comment.rstrip() == self._mark.strip())

    def _with_table(self, lines: list[str]) -> str:
        has_gap = bool(self.text.removeprefix("\ufeff")) and not self._mark
        return self._with_lines(len(self.text), [""] * has_gap + lines)

    def _with_lines(self, at: int, lines: list[str]) -> str:
        """`at` starts a line, or is the end. A last line with no line end stays without one."""
        head, end = self.text[:at], self._line_end
        block = end.join(each + self._mark for each in lines)
        is_open = head.removeprefix("\ufeff") and not head.endswith("\n")
        return head + (end + block if is_open else block + end) + self.text[at:]

    def _without_line(self, text: str, piece: _Piece) -> str:
        rest = _REST_OF_LINE.match(text, piece.end)
        assert rest is not None
        is_marked = self._is_mark(rest["comment"])
        if rest["comment"] and not is_marked:
            return text[: piece.start] + text[rest.start("comment") :]
        head = text[: piece.start].rstrip(" \t")
        above = _without_line_end(head)
        if piece.value is None and not is_marked and above[-1:] in ("", "\n", "\ufeff"):
            head = above  # the blank line that sets a table apart
        if not rest["end"]:
            head = _without_line_end(head)
        return head + text[rest.end() :]

    def _items(self, keys: Keys) -> list[_Piece]:
        return [each for each in self._pieces if each.is_inline and each.within == keys]

    def _own_line(self, item: _Piece) -> tuple[int, re.Match[str]] | None:
        """If an inline item has its lines to itself: where they start, and what follows it."""
        start = self.text.rfind("\n", 0, item.start) + 1
        rest = _REST_OF_LINE.match(self.text, item.end)
        return (start, rest) if rest and not self.text[start : item.start].strip() else None

    def _with_item(self, container: _Piece, item: str) -> str:
        """Add to an inline array or table, in the layout of its last item."""
        text, items = self.text, self._items(container.keys)
        if not items:
            at = (container.value or 0) + 1
            return text[:at] + item + text[at:]
        last = items[-1]
        if (line := self._own_line(last)) is None or self._comma_apart(last, line[1]):
            return f"{text[: last.end]}, {item}{text[last.end :]}"
        start, rest = line
        new = text[start : last.start] + item + rest["comma"] + rest["end"]
        return text[: last.end] + "," * (not rest["comma"]) + rest[0] + new + text[rest.end() :]

    def _comma_apart(self, item: _Piece, rest: re.Match[str]) -> bool:
        """Whether the comma after an item stands on a later line."""
        return not rest["comma"] and _comma_after(self.text, item.end) is not None

    def _without_item(self, item: _Piece) -> str:
        text, items = self.text, self._items(item.within)
        index = items.index(item)
        start, end, line = item.start, item.end, self._own_line(item)
        before = _comma_after(text, items[index - 1].end) if index else None
        comma = _comma_after(text, end)
        if line and not self._comma_apart(item, line[1]):
            has_comment = line[1]["comment"]
            start, end = (
                (start, line[1].start("comment")) if has_comment else (line[0], line[1].end())
            )
            comma = None if line[1]["comma"] else before
        elif before is not None and not text[before + 1 : start].strip(" \t"):
            start, comma = before, None
        elif comma is None:
            comma = before
        elif comma == end:
            end, comma = len(text) - len(text[end + 1 :].lstrip(" \t")), None
        cuts = [(start, end)] if comma is None else [(start, end), (comma, comma + 1)]
        for start, end in sorted(cuts, reverse=True):
            text = text[:start] + text[end:]
        return text


def _without_line_end(text: str) -> str:
    return text.removesuffix("\n").removesuffix("\r")


def _comma_after(text: str, at: int) -> int | None:
    found = re.compile(r"(?:\s|#[^\n]*)*+,").match(text, at)
    return found.end() - 1 if found else None


def _matched(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found is not None, "tomllib has taken this text"
    return found


def _statements(text: str) -> Iterator[_Piece]:
    """The pieces of a valid text, each before those inside it."""
    table: Keys = ()
    last_of_array: dict[Keys, int] = {}
    at = 0
    while (at := _matched(_GAP, text, at).end()) < len(text):
        if text[at] != "[":
            yield from (pieces := _value(text, at, table, None, is_inline=False))
            at = pieces[0].end
            continue
        header, table = _matched(_HEADER, text, at), ()
        *parents, name = _key(header[2])
        for key in parents:
            table = (*table, key)
            table += (last_of_array[table],) if table in last_of_array else ()
        table = (*table, name)
        if header[1] == "[[":
            last_of_array[table] = last_of_array.get(table, -1) + 1
            table = (*table, last_of_array[table])
        yield _Piece(table, at, None, at := header.end(), ())


def _value(
    text: str, start: int, within: Keys, index: int | None, *, is_inline: bool = True
) -> list[_Piece]:
    """A key with its value, or the item of an array at `index`, and then the pieces inside."""
    if index is None:
        pair = _matched(_PAIR, text, start)
        keys, value = (*within, *_key(pair[1])), pair.end()
    else:
        keys, value = (*within, index), start
    if text[value] not in "[{":
        return [_Piece(keys, start, value, _matched(_SCALAR, text, value).end(), within, is_inline)]
    inner: list[_Piece] = []
    at, count = value + 1, 0
    while text[at := _matched(_GAP, text, at).end()] not in "]}":
        inner += (item := _value(text, at, keys, count if text[value] == "[" else None))
        at, count = item[0].end, count + 1
    return [_Piece(keys, start, value, at + 1, within, is_inline), *inner]


def _key(written: str) -> list[str]:
    if not {'"', "'"} & set(written):
        return [each.strip() for each in written.split(".")]
    keys, table = [], tomllib.loads(f"{written} = 0")
    while table:
        ((key, table),) = table.items()
        keys.append(key)
    return keys


def _holder(value: Json, keys: Keys) -> Any:
    """The table or array that holds the last of `keys`. Missing tables are made."""
    holder: Any = value
    for key in keys[:-1]:
        holder = holder[key] if isinstance(key, int) else holder.setdefault(key, {})
    return holder


def _essence(value: Any) -> Any:
    """What a value says. A table or an array whose last part is removed may go with it."""
    if isinstance(value, dict):
        inner = ((key, _essence(each)) for key, each in value.items())
        return {key: each for key, each in inner if each}
    return [_essence(each) for each in value] if isinstance(value, list) else repr(value)


def _dotted(keys: Keys) -> str:
    names = (each for each in keys if isinstance(each, str))
    return ".".join(e if re.fullmatch(r"[A-Za-z0-9_-]+", e) else _written(e) for e in names)


def _pair(key: str, value: Any) -> str:
    return f"{_dotted((key,))} = {_written(value)}"


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(_pair(*each) for each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
