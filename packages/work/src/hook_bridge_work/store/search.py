"""Finds steps by their text.

`texts` has each step's text, folded. `trigrams` is SQLite's full-text index on it, which only
narrows a search. So an SQLite that lacks such indexes finds the same steps, more slowly.
"""

import sqlite3
import unicodedata
from contextlib import closing
from functools import cache

from hook_bridge_work._generated.records import Call, Step
from hook_bridge_work.store import counting

_INDEX = """CREATE VIRTUAL TABLE IF NOT EXISTS trigrams USING fts5(text, content = texts,
    content_rowid = number, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0)"""
_IS_CURRENT = "FROM counters WHERE name = 'trigrams are current'"
_MOST_TRIGRAMS = 12


def fold(text: str) -> str:
    """`text` without its differences of case, of Unicode form and of white space."""
    text = text.encode(errors="replace").decode().replace("\0", " ")
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def title(call: Call | Step, project: str) -> str:
    """A step's row: its command, or else its tool with its paths from the project's root."""
    paths = (each.removeprefix(f"{project}/") for each in call.paths)
    return call.command or " ".join([call.name, *paths])


def text_of(step: Step) -> str:
    """Each text on a line of its own, so that no match runs from one into the next."""
    parts: list[str | None] = [step.error, *step.degradations]
    calls: list[Call | Step | None] = [step, step.original]
    for call in filter(None, calls):
        parts += [title(call, step.project), call.name, *call.paths]
        parts += (path for each in call.changes for path in (each.path, each.move_to))
    for each in step.hooks:
        if not counting.is_quiet(each):
            parts += [each.hook, each.reason, each.error]
            parts += (text for rule in each.rules for text in (rule.id, rule.reason))
    return "\n".join(dict.fromkeys(fold(each) for each in parts if each))


def store(connection: sqlite3.Connection, texts: dict[int, str]) -> None:
    """Save texts by their steps' numbers. The index is fastest when those come in order."""
    execute, is_indexed = connection.execute, has_index(connection)
    for number, text in sorted(texts.items()):
        old = execute("SELECT text FROM texts WHERE number = ?", [number]).fetchone()
        if old and old[0] == text:
            continue
        execute("INSERT OR REPLACE INTO texts VALUES (?, ?)", [number, text])
        if not is_indexed:
            execute(f"DELETE {_IS_CURRENT}")
            continue
        if old:
            query = "INSERT INTO trigrams (trigrams, rowid, text) VALUES ('delete', ?, ?)"
            execute(query, [number, old[0]])
        execute("INSERT INTO trigrams (rowid, text) VALUES (?, ?)", [number, text])


def rebuild(connection: sqlite3.Connection) -> None:
    """Make the index anew, with no trace of deleted texts. Call this in a transaction."""
    connection.execute(f"DELETE {_IS_CURRENT}")
    if can_index():
        connection.execute(_INDEX)
        connection.execute("INSERT INTO trigrams (trigrams) VALUES ('rebuild')")
        connection.execute("INSERT INTO counters VALUES ('trigrams are current', 1)")


def has_index(connection: sqlite3.Connection) -> bool:
    return can_index() and bool(connection.execute(f"SELECT 1 {_IS_CURRENT}").fetchone())


@cache
def can_index() -> bool:
    """Whether this SQLite has trigram indexes, as most builds from 3.34 on do."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute(_INDEX)
        except sqlite3.OperationalError:
            return False
    return True


def numbers_with(connection: sqlite3.Connection, text: str, most: int) -> list[int]:
    """The numbers of up to `most` steps that have this folded text."""
    query = "SELECT number FROM texts WHERE instr(text, :text) LIMIT :most"
    if len(text) >= 3 and has_index(connection):
        query = """SELECT number FROM trigrams CROSS JOIN texts ON number = trigrams.rowid
            WHERE trigrams MATCH :trigrams AND instr(texts.text, :text) LIMIT :most"""
    values = {"text": text, "most": most, "trigrams": _trigrams(text)}
    return [row[0] for row in connection.execute(query, values)]


def _trigrams(text: str) -> str:
    """A query for trigrams from all over the text. More of them would narrow it little."""
    starts = range(len(text) - 3, -1, -(len(text) // _MOST_TRIGRAMS + 1))
    found = {text[start : start + 3].replace('"', '""') for start in starts}
    return " ".join(f'"{each}"' for each in found)
