"""The `rules` of a registry, which need no code."""

import fnmatch

import pytest

from hook_bridge import file_read, file_write, mcp, search, shell, tool_before
from hook_bridge_guards.team_rules import team_rules
from hook_bridge_runner.policy.settings import Settings

CASES = [
    (
        {"runs": "pip install"},
        [
            "pip install x",
            "pip3 -q install x",
            "sudo python -m pip install x",
            "cd a && bash -c 'pip install x'",
            "ssh host pip install x",
            mcp("box", "exec", {"command": "pip install x"}),
        ],
        ["pip list", "echo pip install x", "uv pip install x", "pip install --help"],
    ),
    ({"runs": ["npm", "./scripts/deploy.sh"]}, ["npm ci", "./scripts/deploy.sh prod"], ["pnpm i"]),
    (
        {"runs": "git push", "flags": ["-f", "--force"]},
        ["git push -uf origin x", "git -C a push --force"],
        ["git push", "git add -f x; git push", "git push --force-with-lease"],
    ),
    (
        {"writes": "db/migrations/**"},
        [
            file_write("db/migrations/1.sql"),
            file_write("x.sql", move_to="db/migrations/x.sql"),
            "echo x >> db/migrations/1.sql",
            "cd db && sed -i s/a/b/ migrations/1.sql",
            "cp x.sql db/migrations/",
            "rm db/migrations/1.sql",
            "rm -rf db/migrations",
            "rm -rf db",
        ],
        [
            file_read("db/migrations/1.sql"),
            file_write("other/db/migrations/1.sql"),
            "cp db/migrations/1.sql x.sql",
            "rm -rf d db/seeds",
        ],
    ),
    ({"deletes": "*.lock"}, ["rm a/uv.lock", "mv uv.lock x"], ["touch uv.lock", "rm -rf a"]),
    (
        {"reads": ["data/*", "!data/README.md"]},
        [file_read("data/a.csv"), "head data/a.csv", search("x", path="data")],
        ["ls data", "grep -r x .", "cat data/README.md", file_write("data/b.csv")],
    ),
    ({"reads": "a", "writes": "b"}, ["cat a", "touch b"], ["touch a", "cat b"]),
    *(
        ({"tool": name}, [mcp("github", "delete_repo")], [mcp("jira", "get_issue"), "ls"])
        for name in (
            *("mcp__github__delete_repo", "github/delete_*", "delete_repo", "mcp__github"),
            *("*_repo", "d?lete_rep?", "[cd]elete_*", "github/[!g]*", "de*[_-]repo"),
        )
    ),
]


def answers(subject, call, **fields):
    settings = Settings({"rules": [{"id": "r", "reason": "No.", **subject, **fields}]})
    tool = shell(call) if isinstance(call, str) else call
    return team_rules.dispatch(tool_before(tool, options={"rules": settings.rules}))


@pytest.mark.parametrize(("subject", "stopped", "passed"), CASES, ids=lambda each: str(each)[:40])
def test_what_a_rule_stops(subject, stopped, passed):
    assert [each for each in stopped if not answers(subject, each)] == []
    assert [each for each in passed if answers(subject, each)] == []


def test_the_verdict_is_the_rules_own():
    [denied], [asked] = answers({"runs": "ls"}, "ls"), answers({"runs": "ls"}, "ls", verdict="ask")
    assert (denied.outcome, asked.outcome, asked.reason, asked.rule) == ("deny", "ask", "No.", "r")


def test_the_glob_of_another_tool_is_not_even_compiled(monkeypatch):
    monkeypatch.delattr(fnmatch, "translate")
    assert answers({"tool": "never_seen/delete_*"}, mcp("github", "delete_repo")) == []
