"""The `data` guard on files, on tools other than the shell, and on long input."""

import pytest

from guards.guard_cases import objections, stopped_by
from hook_bridge import file_write, mcp, other


@pytest.mark.parametrize(
    ("tool", "rules"),
    [
        (mcp("postgres", "query", {"sql": "DROP TABLE users"}), ["data.drop"]),
        (mcp("supabase", "apply_migration", {"query": "delete from users"}), ["data.empty"]),
        (
            mcp("neon", "run_sql_transaction", {"params": {"sqlStatements": ["TRUNCATE a"]}}),
            ["data.empty"],
        ),
        (other("execute_query", {"query": "UPDATE users SET admin = true"}), ["data.empty"]),
        (mcp("mongodb", "drop-collection", {"collection": "users"}), ["data.drop"]),
        (mcp("mongodb", "delete-many", {"collection": "users", "filter": {}}), ["data.empty"]),
        (mcp("redis", "execute", {"command": "FLUSHALL"}), ["data.empty"]),
        (mcp("prisma", "migrate-reset"), ["data.reset"]),
        (mcp("terminal", "run", {"command": "dropdb shop"}), ["data.drop"]),
        (file_write("data/app.sqlite", delete=True), ["data.files"]),
        (mcp("postgres", "query", {"sql": "DELETE FROM users WHERE id = 1"}), []),
        (mcp("postgres", "explain_query", {"sql": "DELETE FROM users"}), []),
        (mcp("postgres", "query", {"sql": "TRUNCATE a", "database": "shop_test"}), []),
        (mcp("mongodb", "delete-many", {"collection": "users", "filter": {"a": 1}}), []),
        (mcp("github", "search_code", {"query": "DROP TABLE users"}), []),
        (mcp("word", "delete_table", {"index": "1"}), []),
        (file_write("migrations/2.sql", "DROP TABLE users"), []),
    ],
)
def test_other_tools(tool, rules):
    assert stopped_by(tool, "data") == rules


@pytest.mark.parametrize(
    "line",
    ["psql -f a.sql", "mysql shop < a.sql", "cat a.sql | psql", "sqlite3 a.db '.read a.sql'"],
)
def test_a_file_of_sql_is_read(tmp_path, line):
    assert stopped_by(line, "data", cwd=str(tmp_path)) == []
    (tmp_path / "a.sql").write_text("SELECT 'DROP TABLE users';")
    assert stopped_by(line, "data", cwd=str(tmp_path)) == []
    (tmp_path / "a.sql").write_bytes(b"\xef\xbb\xbfDROP TABLE\r\n\tusers;\r\n")
    assert stopped_by(line, "data", cwd=str(tmp_path)) == ["data.drop"]


def test_mysql_cannot_roll_a_drop_back():
    assert stopped_by("mysql -e 'BEGIN; DROP TABLE a; DELETE FROM b; ROLLBACK'", "data") == [
        "data.drop"
    ]


def test_each_rule_that_applies_objects_and_none_quotes_a_password():
    found = objections("psql postgres://me:hunter2@db/shop -c 'DROP TABLE a; TRUNCATE b'", "data")
    assert [each.rule for each in found] == ["data.drop", "data.empty"]
    assert not any("hunter2" in each.reason for each in found)


def test_a_statement_after_a_long_script_is_found():
    rows = "INSERT INTO a VALUES (1, 'drop; it');\n" * 5000
    assert stopped_by(f"psql <<'SQL'\n{rows}DROP TABLE a;\nSQL", "data") == ["data.drop"]
