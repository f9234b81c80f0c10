"""Finds the removal of a database's files."""

from collections.abc import Iterator

from hook_bridge import Tool
from hook_bridge_guards.calls.changes import MOVERS
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.data.connections import is_scratch_file
from hook_bridge_guards.data.rules import FILES
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import word_set, words_of

_ENGINES = (
    "postgres|postgresql|pgsql|pg|mysql|mariadb|mongo|mongodb|redis"
    "|elasticsearch|clickhouse|cassandra|influxdb|etcd|db"
)
_DATABASE = Regex(
    r"\.(sqlite3?|db|duckdb|rdb|aof|mdf|ldf|ndf|accdb|ibd)\*?$|/(pg_wal|pg_xlog|ibdata1|pgdata)(/|$)"
    rf"|/({_ENGINES})[-_]?data(/\*)?$"
    rf"|/(var/lib|var|data|volumes)/({_ENGINES})(@\d+)?(/\*|/\d+(/main)?|/data(/\*)?)?$|^/data/db"
)
# Tools keep their own notes in such files, and make them again.
_REGENERATED = word_set(
    "cache caches build dist target modules thumbs coverage index"
    " wrangler dev development local example sample demo"
)
_EMPTIERS = word_set("truncate shred clear-content")


def file_findings(tool: Tool, runs: tuple[Run, ...], project: str) -> Iterator[Finding]:
    gone = [] if tool.kind == "shell" else list(tool.deletes)
    for command, _ in runs:
        if command.program not in MOVERS:
            gone += command.writes if command.program in _EMPTIERS else command.deletes
        if command.program in (":", "true") or command.args == ("/dev/null",):
            gone += [
                each.path for each in command.redirections if each.operator == ">" and each.path
            ]
    for path in gone:
        inside = path.removeprefix(project + "/")
        is_scratch = is_scratch_file(inside) or not _REGENERATED.isdisjoint(
            words_of(inside.removeprefix(paths.home()))
        )
        if _DATABASE.search(path) and not is_scratch:
            yield FILES, "This removes or empties the files of a database."
