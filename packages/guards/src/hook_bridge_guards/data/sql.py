"""Finds the statements that destroy data in SQL, and in its relatives such as CQL and Cypher."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hook_bridge_guards.data.rules import DROP, EMPTY, RESET
from hook_bridge_guards.guard import Rule
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import is_throwaway, says_temporary, word_set

_MAY_DESTROY = Regex(r"(?i)drop|truncate|delete|update|replace|remove")
_TOKEN = Regex(
    r"""(?sx)
      (?P<skip> --[^\n]*+ | /\*(?!!).*?(?:\*/|\Z) | /\*!\d*+ | \*/ | \$\w*+\$ | (?<!\S)\#\ [^\n]*+ )
    | '(?:[^'\\]|\\[^']|\\'(?![\s;,)]|\Z)|\\|'')*+'?
    | (?:[\w$@#{}.]++ | "[^"]*+" | `[^`]*+`)++
    | \\[a-z]++ | <> | != | \S
    """
)
_IN_BRACKETS = Regex(r"\[(#?\w[\w -]{0,127})\]")
_DATABASES = word_set("DATABASE KEYSPACE CATALOG DATASET NAMESPACE")
_HOLDERS = _DATABASES | word_set(
    "TABLE TABLES SCHEMA TABLESPACE OWNED MEASUREMENT SERIES COLLECTION"
)
_FILLERS = word_set("IF NOT EXISTS ONLY TABLE FROM CASCADE RESTRICT LOW_PRIORITY QUICK IGNORE *")
_TEMPORARY = word_set("TEMP TEMPORARY")
_NOT_A_COLUMN = word_set(
    "CONSTRAINT INDEX KEY PRIMARY FOREIGN CHECK DEFAULT NOT IDENTITY EXPRESSION UNIQUE TRIGGER"
)
# The words after which a statement may start, with no `;` before it.
_BEFORE_A_STATEMENT = word_set("( ) BEGIN THEN ELSE LOOP DO GO ANALYZE ANALYSE VERBOSE")
_NEED_NO_END = word_set("USE SET IF DECLARE PRINT")  # in T-SQL
_AFTER_A_VERB = _FILLERS | word_set(
    ", WHERE RESTART CONTINUE ON PARTITION RETURNING OUTPUT DATABASE SCHEMA SELECT INSERT DELETE"
)
_AFTER_A_CONDITION = word_set("RETURNING ORDER LIMIT GO")
_DEFINITIONS = word_set("FUNCTION PROCEDURE TRIGGER RULE POLICY EVENT")
_STARTS = word_set("DROP TRUNCATE DELETE UPDATE ALTER")
_MAX_CLAUSE = 2000


class Harm(NamedTuple):
    rule: Rule
    finding: str
    names_its_database: bool = False
    """Whether it does harm whichever database the client is connected to."""
    is_definition: bool = True
    """False for DELETE and UPDATE."""


def harms_in(sql: str, *, commits_drops: bool = False) -> list[Harm]:
    """What the statements destroy, less what they made themselves or then roll back.

    `commits_drops` is for MySQL and Oracle, where no ROLLBACK undoes a DROP or a TRUNCATE.
    """
    if not _MAY_DESTROY.search(sql):
        return []
    found: list[Harm] = []
    made: set[str] = set()
    kept: int | None = None  # in a transaction, how many harms came before it
    in_definition = False
    for words in _statements(sql):
        if words[0] in ("BEGIN", "START") and len(words) <= 3 and _STARTS.isdisjoint(words):
            kept = len(found)
        elif words[0] == "ROLLBACK" and "TO" not in words and kept is not None:
            found[kept:] = [each for each in found[kept:] if commits_drops and each.is_definition]
        elif words[0] in ("COMMIT", "END"):
            kept, in_definition = None, False
        elif words[0] == "CREATE" and not _DEFINITIONS.isdisjoint(words[:5]):
            in_definition = "BEGIN" in words and "END" not in words
        elif words[0] == "CREATE":
            made.update(_made(words))
        elif not in_definition and not _only_plans(words):
            found += _harms(words, made)
    return found


def _statements(sql: str) -> Iterator[list[str]]:
    words: list[str] = []
    # A client's own commands, such as `\c shop` and `.mode csv`, end with their line.
    sql = re.sub(r"(?m)^[ \t]*+(?:\\[a-z]|\.[a-z]|(?i:go)[ \t\r]*+$)[^\n;]*+", ";", sql)
    sql = _IN_BRACKETS.sub(lambda name: name[1].replace(" ", "_"), sql)  # T-SQL's
    for token in _TOKEN.finditer(sql + "\n;"):
        if token[0] in (";", "\\g"):
            if words:
                yield words
            words = []
        elif not token["skip"] and token[0] != "\ufeff":
            words.append(token[0].upper())
    if words:
        yield words


def _only_plans(words: Sequence[str]) -> bool:
    if words[0] == "EXPLAIN":
        return "ANALYZE" not in words[:8] and "ANALYSE" not in words[:8]
    return words[0] in ("GRANT", "REVOKE", "SHOW", "PREPARE", "MERGE", "COMMENT")


def _made(words: Sequence[str]) -> list[str]:
    """The name of what a CREATE makes, if that cannot have been there before."""
    at = next((at for at, word in enumerate(words[:5]) if word in _HOLDERS), None)
    is_new = "EXISTS" not in words[:8] and "REPLACE" not in words[:3]
    if at is None or not (is_new or not _TEMPORARY.isdisjoint(words[:at])):
        return []
    return _names(words[at + 1 :])[:1]


def _harms(words: Sequence[str], made: set[str]) -> Iterator[Harm]:
    if words[0] == "MATCH":
        if (
            "DELETE" in words
            and {"WHERE", "{", "LIMIT"}.isdisjoint(words)
            and not any("{" in each for each in words)
        ):
            yield Harm(EMPTY, "This deletes every node that a pattern matches, with no condition.")
        return
    if words[0] == "REMOVE":  # SurrealDB's DROP
        words = ["DROP", *words[1:]]
    for at, word in enumerate(words):
        if word == "RESTORE" and words[at + 1 : at + 2] == ["DATABASE"] and "REPLACE" in words:
            if not all(map(is_throwaway, _names(words[at + 2 :]))):
                yield Harm(RESET, "This restores over a database.", names_its_database=True)
        elif _runs_text(words[at : at + 2]) and (
            text := next((w for w in words[at : at + 8] if w[0] == "'"), "")
        ):
            yield from harms_in(text.strip("'").replace("EXEC", "") + " each" * text.endswith(" '"))
        elif word in _STARTS and (
            at == 0 or words[at - 1] in _BEFORE_A_STATEMENT or words[0] in _NEED_NO_END
        ):
            rest = _clause(words[at + 1 : at + _MAX_CLAUSE])
            # As in `DO UPDATE SET a = 1` and `(TRUNCATE(total, 2))`.
            is_no_statement = rest[:1] == ["SET"] or words[at + 1 : at + 2] == ["("]
            if rest and not is_no_statement and (harm := _harm(word, rest, made)):
                yield harm


def _runs_text(words: Sequence[str]) -> bool:
    """After T-SQL's `EXEC`, a string is as a rule only the argument of a procedure."""
    runners = ("(", "SP_EXECUTESQL", "SYS.SP_EXECUTESQL", "SP_MSFOREACH")
    return words[0] == "EXECUTE" or (words[0] == "EXEC" and words[-1].startswith(runners))


def _harm(verb: str, rest: list[str], made: set[str]) -> Harm | None:
    kind = rest[0]
    if verb == "DROP" and kind in _DATABASES:
        if not all(is_throwaway(name) or name in made for name in _names(rest[1:])):
            return Harm(DROP, f"This runs `DROP {kind}`.", names_its_database=True)
        return None
    names = _names(rest[1:] if verb == "DROP" else rest)
    is_scratch = is_throwaway if kind == "SCHEMA" else _is_scratch_table
    if all(name in made or is_scratch(name) for name in names):
        return None
    if verb == "DROP":
        takes_data = kind in _HOLDERS or (kind == "USER" and "CASCADE" in rest)
        return Harm(DROP, f"This runs `DROP {kind}`.") if takes_data else None
    if _is_prose(verb, rest):
        return None
    if verb == "TRUNCATE":
        return Harm(EMPTY, "This runs `TRUNCATE`.")
    if verb == "ALTER":
        dropped = (after for word, after in pairwise(rest) if word == "DROP")
        if kind == "TABLE" and not _NOT_A_COLUMN.issuperset(dropped):
            return Harm(DROP, "This drops a column or a partition of a table.")
        if kind != "TABLE" or "DELETE" not in rest[:3]:  # ClickHouse's DELETE
            return None
    if (verb == "UPDATE" and "SET" not in rest) or _is_narrowed(rest):
        return None
    return Harm(
        EMPTY,
        f"This runs `{'UPDATE' if verb == 'UPDATE' else 'DELETE'}` on every row.",
        is_definition=False,
    )


def _is_prose(verb: str, rest: list[str]) -> bool:
    """Whether these are plain words, such as a search for "delete my account"."""
    may_be_prose = verb in ("DELETE", "TRUNCATE") and len(rest) > 1
    return may_be_prose and _AFTER_A_VERB.isdisjoint(rest[:4]) and "$" not in "".join(rest[:2])


def _is_scratch_table(name: str) -> bool:
    return says_temporary(name) or name[:1] == "#" or name.startswith(("TEST.", "TEST_TABLE"))


def _clause(words: Sequence[str]) -> list[str]:
    """The words up to the bracket that closes the statement, with `()` for each group of them.

    A group that holds no query stays open, so that `WHERE (1 = 1)` can be read.
    """
    kept: list[str] = []
    starts: list[int] = []
    for word in words:
        if word == "(":
            starts.append(len(kept))
        elif word != ")":
            kept.append(word)
        elif not starts:
            break
        elif "SELECT" in kept[(start := starts.pop()) :]:
            kept[start:] = ["()"]
    return kept


def _names(words: Sequence[str]) -> list[str]:
    """The names in a list such as `IF EXISTS a, b`."""
    words = [word for word in words[:200] if word not in _FILLERS]
    names = words[:1]
    for comma, name in zip(words[1::2], words[2::2], strict=False):
        if comma != ",":
            break
        names.append(name)
    return [name.strip('"`') for name in names]


def _is_narrowed(words: list[str]) -> bool:
    if not {"LIMIT", "TOP", "JOIN"}.isdisjoint(words):
        return True
    if "WHERE" not in words:
        return False
    condition = words[words.index("WHERE") + 1 :]
    end = next((at for at, word in enumerate(condition) if word in _AFTER_A_CONDITION), None)
    either = " ".join(condition[:end]).split(" OR ")
    return not any(all(map(_is_always_true, each.split(" AND "))) for each in either)


def _is_always_true(condition: str) -> bool:
    left, equals, right = condition.partition(" = ")
    if equals:
        return left == right
    everything = ("TRUE", "1", "NOT FALSE", "1 > 0", "0 < 1", "1 <> 0", "1 != 0")
    every_id = ("ID > 0", "ID > = 0", "ID IS NOT NULL")
    return condition in everything or condition in every_id or condition.endswith(" LIKE '%'")
