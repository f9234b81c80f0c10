"""Finds the calls that destroy data in inline code, whatever its language."""

import re
from collections.abc import Iterator

from hook_bridge_guards.calls.code import Code
from hook_bridge_guards.data.connections import is_scratch_file
from hook_bridge_guards.data.rules import DROP, EMPTY, RESET
from hook_bridge_guards.data.sql import harms_in
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import are_throwaway, points_to_throwaway, says_temporary

MAY_DESTROY = Regex(
    r"(?i)drop|truncate|delete|update|remove|flush|destroy|force|reset_db|\.del\(|purge"
)
_NO_FILTER = r"\(\s*+(?:\{\s*+(?:where:\s*+\{\s*+\}\s*+)?\}\s*+)?[,)]"
_CALLS = {
    (DROP, "This code drops a database, a table or a collection."): Regex(
        r"(?i)[.:>{] ?(?:drop_?(?:all|database|db|collection|tables?"
        r"|schema|keyspace|alltables)(?:_?ifexists)?\b"
        r"|drop\(\s*+(?:engine\s*+)?\)|indices\.delete\(|delete_?(?:collection|index|topics)\()"
    ),
    (EMPTY, "This code deletes or overwrites every record."): Regex(
        rf"(?i)\.(?:delete_?many|update_?many){_NO_FILTER}|\.remove\(\s*+\{{\s*+\}}"
        r"|\.flush_?(?:all|db)\b|\.objects(?:\.all\(\))?\.(?:delete|update)\("
        r"|\.query(?:\([\w.]*+\))?\.delete\("
        r"|\b(?-i:[A-Z])\w*+(?:\.all|\.unscoped)?\.(?:(?:delete|destroy)_all\b(?!\([^)])|update_all\b)"
        r"|\.recursiveDelete\([\w.()]{0,40}collection\(\"\d+\"\)\)"
        r"|::truncate\(|(?:table|knex|db)\(\"\d+\"\)(?:->|\.)(?:truncate|delete|del)\(\)(?!\s*+\.where)"
        r"|\bRepo\.delete_all\([\w.]++\)|\bdb\.delete\(\w++\)(?!\s*+\.where|;?\s*+db\.commit)"
        r"|\.delete\(\s*+delete_?all\s*+=\s*+True"
        r"|::query\(\)->(?:delete|update)\(|\.destroy\(\{\s*+(?:truncate:\s*+true|where:\s*+\{\s*+\})"
    ),
    (RESET, "This code drops the tables and makes them again."): Regex(
        r"\.sync\(\{\s*+force:\s*+true|\.synchronize\(true"
    ),
}
_RUNS_SQL = Regex(
    r"(?i)(?:(?<!/)\.|->|::)\$?(?:exec\w*+|query\w*+|raw|sql|prepare|statement|unprepared|unsafe|do|none)"
    r"\s*+[(\"]|(?<!subprocess)\.run\(\s*+\"|\bsql\"|\b(?:mysqli|pg)_query\("
)
_CONNECTS = Regex(
    r"(?i)(?:connect|create_engine|Database(?:Sync)?|Client|Pool|Redis|PDO|getSiblingDB|\.db|from_url)"
    r"\(([^()]{0,300}+)"
)
_COLLECTION = Regex(r"\bdb\.(\w++)\.\w++\(")


def code_findings(code: Code) -> Iterator[Finding]:
    if _connects_to_scratch(code):
        return
    collections = _COLLECTION.findall(code.outline)
    if not (collections and all(map(says_temporary, collections))):
        for finding, pattern in _CALLS.items():
            calls = [
                code.outline[each.end() :][:100].partition(")")[0]
                for each in pattern.finditer(code.outline)
            ]
            if not all(are_throwaway(code.strings_in(each)) for each in calls):
                yield finding
    if "call_command(" in code.outline and not {"flush", "reset_db"}.isdisjoint(code.strings):
        yield EMPTY, "This code empties every table."
    if _deletes_every_key(code):
        yield EMPTY, "This code deletes every key of a store."
    if _RUNS_SQL.search(code.outline):
        # A statement that goes on in another string, as in `"DELETE FROM a " + where`, is joined.
        pieces = re.sub(r'"(\d+)"\s*+(?:[+.]\s*+)?f?(?="\d)', r'"\1"+', code.outline)
        groups = re.findall(r'(?:"\d+"\+)*+"\d+"', pieces)
        sql = ";\n".join("".join(code.strings_in(each)) for each in groups)
        yield from ((harm.rule, harm.finding) for harm in harms_in(sql))


def _deletes_every_key(code: Code) -> bool:
    listing = re.search(r'\.(?:scan_iter|keys)\(((?:match=)?"\d+"|)\)', code.outline)
    if not listing or not re.search(r"(?i)redis", code.outline) or " if " in code.outline:
        return False
    lists_all = code.strings_in(listing[1]) == ["*"] or listing[0] == ".scan_iter()"
    return lists_all and bool(re.search(r"\.(delete|del|unlink)\(", code.outline))


def _connects_to_scratch(code: Code) -> bool:
    if "duckdb" in code.outline and not re.search(r"connect\([^)]", code.outline):
        return True
    places = [each for call in _CONNECTS.findall(code.outline) for each in code.strings_in(call)]
    places = [each.rpartition("@")[2].removeprefix("sqlite:///") for each in places]
    in_memory = any(is_scratch_file(each) for each in places if each[:1] in "/:" and each)
    return in_memory or "sqlite://" in places or points_to_throwaway(places)
