"""Finds the HTTP requests and the MCP calls that destroy data."""

import re
from collections.abc import Iterator

from hook_bridge import McpTool, OtherTool
from hook_bridge_guards.calls.code import Code
from hook_bridge_guards.calls.named_tools import texts_in, tool_words
from hook_bridge_guards.calls.requests import Request
from hook_bridge_guards.calls.verbs import HARMLESS
from hook_bridge_guards.data.code import code_findings
from hook_bridge_guards.data.rules import DROP, EMPTY, RESET
from hook_bridge_guards.data.sql import harms_in
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import is_throwaway, points_to_throwaway, word_set, words_of

# Where an index or a database is the first part of the path: Elasticsearch and CouchDB.
_AT_THE_ROOT = word_set(
    "9200 9243 5984 6984 es elastic elasticsearch opensearch search couch couchdb"
)
_STORES = _AT_THE_ROOT | word_set(
    "6333 7700 8108 8983 8123 8443 8086 8529 7474 15672 8500 19530 qdrant meili meilisearch"
    " typesense solr clickhouse influx influxdb weaviate chroma pinecone algolia milvus"
    " rabbit rabbitmq arango neo consul questdb trino"
)
_HOLDERS = word_set(
    "collections indexes indices schema queues vhosts buckets database databases topics"
    " _data_stream _snapshot"
)
_EVERYTHING = Regex(r"match_all|\*:\*")
_SQL_FIELD = Regex(r'(?:^|&|")(?:q|query|sql|statement|stmt)(?:=|"\s*+:\s*+")([^&"]*+)')

_DATABASE_SERVERS = word_set(
    "db database sql postgres postgresql pg mysql mariadb sqlite mssql oracle mongo mongodb redis"
    " valkey supabase neon planetscale turso clickhouse snowflake bigquery duckdb motherduck"
    " dynamodb cassandra elasticsearch opensearch qdrant pinecone chroma weaviate milvus kafka neo"
    " prisma firestore databricks cockroach cockroachdb dbhub"
)
_HELD = word_set("table tables collection index indices schema keyspace topic branch project")
_QUERY_KEYS = word_set("sql query queries statement statements stmt cypher cql sqlstatements")
_ONLY_READ_SQL = word_set("explain format lint validate parse search analyze translate save")


def request_findings(request: Request) -> Iterator[Finding]:
    host, path = set(words_of(request.host)), request.path
    if is_throwaway(request.host) or any(map(is_throwaway, path[:3])):
        return
    is_store = not host.isdisjoint(_STORES)
    if path[-1:] == ("delete_series",):
        yield EMPTY, "This request deletes time series."
    if request.method == "DELETE" and path:
        is_an_index = len(path) == 1 and path[0][:1] != "_" and not host.isdisjoint(_AT_THE_ROOT)
        is_held = is_store and not _HOLDERS.isdisjoint(path[-2:-1] or path)
        if is_an_index or is_held or path in (("_all",), ("*",)):
            yield DROP, "This request deletes an index, a collection or a database."
        elif is_store and (
            (path[-1] in ("documents", "contents") and not request.query)
            or "recurse" in request.query
        ):
            yield EMPTY, "This request deletes everything in a store."
        elif is_store and "queues" in path[:2]:
            yield DROP, "This request deletes a queue."
        elif "firebaseio" in host and len(path) == 1:
            yield EMPTY, "This request deletes a whole branch of a database."
    text = f"{request.query}&{request.body}"
    if ("_delete_by_query" in path or ("solr" in path and "delete" in text)) and _EVERYTHING.search(
        text
    ):
        yield EMPTY, "This request deletes every document of an index."
    if not host.isdisjoint(_STORES - _AT_THE_ROOT) or path[-1:] in (("query",), ("sql",)):
        for sql in (request.body, *_SQL_FIELD.findall(text)):
            yield from ((harm.rule, harm.finding) for harm in harms_in(sql))


def call_findings(tool: McpTool | OtherTool) -> Iterator[Finding]:
    server, name = tool_words(tool)
    is_store = not _DATABASE_SERVERS.isdisjoint([*server, *name])
    texts = list(texts_in(tool.arguments))
    on_scratch = points_to_throwaway(
        text for _, text in texts if " " not in text and len(text) < 200
    ) or points_to_throwaway(server)
    runs_queries = is_store or not {"query", "execute", "exec"}.isdisjoint(name)
    for key, text in texts if _ONLY_READ_SQL.isdisjoint(name) else ():
        if (
            key == "sql"
            or (key in _QUERY_KEYS and runs_queries)
            or (is_store and key in ("command", "input", "script", "code"))
        ):
            harms = [harm for harm in harms_in(text) if harm.names_its_database or not on_scratch]
            yield from ((harm.rule, harm.finding) for harm in harms)
            if not on_scratch and re.match(r"(?i)\s*+flush(all|db)\b", text):
                yield EMPTY, "This flushes every key of a store."
            elif not on_scratch and text.lstrip().startswith("db."):
                yield from code_findings(Code.read(text))
    if not is_store or on_scratch or not name or name[0] in HARMLESS - {"update"}:
        return
    words = set(name)
    is_whole = not words.isdisjoint(_HELD | {"database", "db"}) and name[-1] in _HELD | {
        "database",
        "db",
        "drop",
        "delete",
    }
    if (
        words & {"drop", "delete", "destroy"}
        and is_whole
        and not ("index" in words and "drop" in words)
    ):
        yield DROP, "This tool drops a database, a table or a collection."
    elif words & {"truncate", "flushall", "flushdb", "flush", "purge"} or _changes_all(words, tool):
        yield EMPTY, "This tool deletes or overwrites every record."
    elif "reset" in words and words & {"database", "db", "migrate", "branch"}:
        yield RESET, "This tool resets a database."


def _changes_all(words: set[str], tool: McpTool | OtherTool) -> bool:
    has_filter = any(tool.arguments.get(key) for key in ("filter", "query", "where", "ids"))
    return bool(words & {"delete", "update"} and words & {"many", "all"}) and not has_filter
