"""Finds the SQL that a command gives to a database."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.inputs import (
    CATS,
    ECHOES,
    flag_value,
    input_of,
    upstream,
    values_after,
)
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk
from hook_bridge_guards.targets.disk import text_of
from hook_bridge_guards.targets.names import word_set
from hook_bridge_guards.targets.places import path_of

FILE_CLIENTS = word_set("sqlite3 sqlite litecli duckdb sqlite-utils sqlcipher")
_CLIENTS = FILE_CLIENTS | word_set(
    "psql pgcli mysql mycli mariadb mysqlsh sqlcmd osql isql tsql sqsh mssql-cli sqlplus sql sqlcl"
    " usql cqlsh ycqlsh ysqlsh cypher-shell clickhouse clickhouse-client cockroach snowsql snow"
    " trino presto beeline hive spark-sql impala-shell vsql db2 hdbsql influx influx3 bq surreal"
    " crash dolt rqlite singlestore ksql cbq edgedb gel pgsql sqlline gsql invoke-sqlcmd"
    " invoke-sqlcmd2 invoke-dbaquery invoke-sqlitequery invoke-sqlquery invoke-sqlupdate"
    " invoke-mysqlquery .executenonquery .executescalar"
)
# The subcommands with which other programs take SQL, as in `wrangler d1 execute`.
_SQL_SUBCOMMANDS = word_set(
    "sql psql mysql pg:psql dbshell dbconsole db d1 query execute execute-sql execute-statement"
    " batch-execute-statement start-query-execution sql:query sql-query sqlq sql:cli dbal:run-sql"
    " doctrine:query:sql connect shell"
)
_ONLY_READ_SQL = word_set("sqlfluff sqlfmt sqlformat sql-formatter sqlglot pg_format gh glab jq")
_MAY_RUN_SQL = ("unknown", "network", "service_action")
_SQL_FLAG = Regex(r"-[A-Za-z]{0,5}?[ceQq](?=[A-Za-z]+\s)")
_FILE_FLAGS = ("-f", "--file", "-i", "--queries-file", "-init", "-InputFile", "-File")
_INCLUDE = Regex(r"(?im)^[ \t]*+(?:\\ir?\s|source\s|\.read\s|@)\s*+([^\s;]+)")
_COMPOSED = Regex(r"(?i)'\s*+(drop \w++|truncate|delete from) ")
_COMMAND_TEXT = r"""(?i)command(?:text ?= ?@?|\]::new\(|[( ]+)(?:"([^"]*)"|'([^']*)')"""
_PRINTERS = ECHOES | word_set("cat tee set-content out-file")
_MAX_FILE = 256_000
_MAX_FILES = 8


def is_sql_client(command: Command) -> bool:
    if not _CLIENTS.isdisjoint(command.names):
        return True
    if command.work not in _MAY_RUN_SQL or command.program in _ONLY_READ_SQL:
        return False
    if command.program is None:  # as in `$PSQL -c ...`
        return command.has_flag("-c", "-e")
    return not _SQL_SUBCOMMANDS.isdisjoint(command.operands[:4]) or command.has_flag("--sql")


class SqlSources:
    """Finds the SQL for each client of one call. Other commands of the line may supply it."""

    def __init__(self, runs: Sequence[Run], line: str) -> None:
        self._runs, self._line = runs, line
        self._files_left = _MAX_FILES

    def given_to(self, run: Run) -> Iterator[str]:
        """Each piece of text that could be SQL: arguments, input, and the files that it runs."""
        command = run.command
        words = [_SQL_FLAG.sub("", flag_value(word), 1) for word in command.args if " " in word]
        words += command.flag_values("-Query")
        if command.program in (".executenonquery", ".executescalar"):
            words += ("".join(each) for each in re.findall(_COMMAND_TEXT, self._line))
        if command.program == "db2":
            words.append(" ".join(command.operands))
        # The pieces of one session, as in `-c BEGIN -c 'DELETE ...' -c ROLLBACK`, are read as one.
        pieces = values_after(command, "-c", "--command")
        texts = [";\n".join(pieces), *sorted(set(words) - set(pieces)), input_of(command)]
        yield from texts
        yield from _composed_for(command)
        printers = [each for each in upstream(command) if each.program in CATS]
        if any(word.startswith(("$(", "(")) for word in map(flag_value, command.args)):
            printers += self._printers
            yield from map(input_of, printers)
        files = [*values_after(command, *_FILE_FLAGS), *_INCLUDE.findall("\n".join(texts))]
        files += [each.target for each in command.redirections if each.operator == "<"]
        files += [file for each in printers for file in each.operands]
        for file in files:
            yield self._text_of(path_of(file, command), run)

    def _text_of(self, path: str, run: Run) -> str:
        """What the line writes to a file, or else the start of what it holds now."""
        if not self._files_left or (path not in self._writers and not disk.is_file(path)):
            return ""
        self._files_left -= 1
        if writer := self._writers.get(path):
            return input_of(writer) or " ".join(
                writer.flag_values("-Value") or writer.operands
            ).replace("\\n", "\n")
        return "" if run.is_remote else text_of(path, _MAX_FILE)

    @cached_property
    def _writers(self) -> dict[str, Command]:
        printers = (run.command for run in self._runs if run.command.program in _PRINTERS)
        return {path: each for each in printers for path in each.writes}

    @cached_property
    def _printers(self) -> list[Command]:
        return [run.command for run in self._runs if run.command.program in CATS][:_MAX_FILES]


def _composed_for(command: Command) -> Iterator[str]:
    """What one client composes for the next, as in `SELECT 'DROP TABLE ' || name`."""
    for before in filter(is_sql_client, upstream(command)):
        for start in _COMPOSED.findall(" ".join([*before.args, input_of(before)])):
            yield f"{start} each"
    if any(
        each.program == "grep" and "DROP" in "".join(each.args) and not each.has_flag("-v")
        for each in upstream(command)
    ):
        yield "DROP TABLE each"  # picked out of a dump
