"""`work show`, `work stats`, and the filters of `work list` that go with them."""

import json
import os
import time

import pytest

from hook_bridge_work import Call, Change, RuleResult
from hook_bridge_work.store import inbox
from support import cli
from watching import SESSION, a_result, a_session, a_step, save

pytestmark = pytest.mark.usefixtures("project")


def said(*arguments):
    done = cli("work", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if "--json" in arguments else " ".join(done.stdout.split())


@pytest.fixture
def week(project):
    asks = [a_result("ask", hook="git", rules=[RuleResult(id="git.push", outcome="ask")])]
    would = RuleResult(id="use-uv", outcome="deny", reason="Use uv.", observed=True)
    save(
        a_session(name="talk-1234"),
        *(a_step("git push", hooks=asks, approval="approved") for _ in range(5)),
        a_step("pip install a", hooks=[a_result("defer", None, hook="rules", rules=[would])]),
        a_step("rm a", changes=[Change(action="delete", path=(project / "a").as_posix())]),
        a_step("git log", quiet={"tool.before": {"git": 2.5}}),
        a_step("old", started=time.time() - 8 * 86400),
        a_step("elsewhere", project="/other", session="ab" * 16),
    )


def test_stats_answer_a_leads_questions(week):
    text = said("stats")
    for part in (
        f"8 steps of 1 session in {inbox.project_name(os.curdir)}",
        "git.push 5 0 5 5",
        "git.push approved 5 of 5 times",
        "use-uv would have denied 1, and asked about 0",
        "(work list --no-hook) Bash 1",
        "longest 2.5 s",
    ):
        assert part in text
    assert said("stats", "--json", "--all", "--since", "all")["steps"] == 10
    assert [e["id"] for e in said("stats", "--json", "--rule", "git")["rules"]] == ["git.push"]
    assert "delete 1 step a (by the shell)" in said("stats", "--session", SESSION[:8])


def test_filters_of_the_list(week):
    def listed(*options):
        return [each["command"] for each in said("list", "--json", *options)]

    assert listed("--rule", "git.push") == listed("--rule", "git") == ["git push"] * 5
    assert listed("--observed") == ["pip install a"]
    assert listed("--no-hook", "--since", "7d") == ["rm a"]
    assert listed("--no-hook", "--since", "2001-02-03") == ["rm a", "old"]
    for bad in ("yesterday", "2026-13-01", "9" * 400 + "d"):
        assert "give an age such as" in cli("work", "list", "--since", bad).stderr


def test_show_a_step_and_a_session(week):
    original = Call(kind="shell", name="Bash", command="make")
    step = a_step("make \x1b[2J\nStatus     fine", original=original, status="failed", exit_code=2)
    save(step)
    assert step.id[:8] in said("list")
    lines = cli("work", "show", step.id[:8]).stdout.splitlines()
    assert [each for each in lines if each.startswith("Status")] == ["Status     failed"]
    assert {"Command    make \\x1b[2J", "Exit code  2", "  Command    make"} <= set(lines)
    assert said("show", step.id, "--json") == step.model_dump()
    assert [e["action"] for e in said("show", "talk-12", "--json")["files"]] == ["delete"]
    assert "No step's or session's id starts with 'zz'" in cli("work", "show", "zz").stderr


def test_with_no_ledger_there_is_nothing_and_none_is_made(home):
    assert said("stats").startswith("0 steps of 0 sessions")
    assert cli("work", "show", "ab").returncode == 1
    assert list(home.iterdir()) == []
