"""`harnesses` and `try` show the project's own harnesses, and group those that agree."""

import json
import os

import pytest
from click.testing import CliRunner

from hook_bridge_cli.commands.harnesses import harnesses
from hook_bridge_cli.commands.try_hook import try_hook
from hook_bridge_runner.harnesses import ADAPTERS
from support import cli, declare, write, write_hook

pytestmark = pytest.mark.usefixtures("project")


def lines(command, *arguments):
    done = CliRunner().invoke(command, arguments, catch_exceptions=False)
    return [" ".join(each.split()) for each in done.stdout.splitlines()], done.stdout


def test_the_table_has_a_column_for_each_of_the_projects_harnesses():
    declare({}, ["codex", "claude-code"])
    found, _ = lines(harnesses)
    assert found[:3] == ["claude-code codex", "tool.before native native", "allow native -> defer"]
    assert "`--all`" in found[-1]


@pytest.mark.parametrize("registry", ['{"agents": ["codex"]}', "{", '{"agents": 5}'])
def test_the_table_of_all_names_only_the_exceptions(registry):
    write("agnos.json", registry)
    found, text = lines(harnesses, *["--all"] * ("codex" in registry))
    assert found[0] == f"tool.before native all {len(ADAPTERS)}"
    assert found[1].startswith("allow native claude-code")
    assert all(each in text for each in ADAPTERS)
    assert max(map(len, text.splitlines())) <= 100


def test_try_groups_the_projects_harnesses_that_agree():
    declare({}, ["claude-code", "codex", "gemini-cli", "qwen-code"])
    found, _ = lines(try_hook, write_hook("h.py", "return ask('Sure?')"), "--shell", "ls")
    assert found[:3] == ["claude-code, qwen-code", "ask it waits for the user's approval", "Sure?"]
    assert found[3:6] == ["codex, gemini-cli", "deny it is blocked", "Sure?"]
    assert found[-1] == "ask() became deny() on each. `--harness codex` says why."


def test_try_does_not_credit_a_projects_guards_to_a_harness_that_never_runs_them():
    declare({}, ["codex", "kimi-code"], hookBridge={"guards": ["git"]})
    codex, kimi = json.loads(cli("try", "--shell", "git push --force", "--json").stdout)
    assert codex["sent"][0]["outcome"] == "deny"
    assert "runs no project's hooks" in str(kimi)
    assert not kimi.get("sent")


def test_try_judges_each_harness_by_the_registries_that_list_it():
    cli("protect", "--user", "--agents", "mistral-vibe")
    rule = {"id": "uv", "runs": "pip install", "verdict": "deny", "reason": "Use uv."}
    declare({}, ["codex"], hookBridge={"rules": [rule]})
    tried = json.loads(cli("try", "--shell", "pip install x", "--json").stdout)
    stopped = {each["harness"]: "deny" in str(each["sent"]) for each in tried}
    assert stopped == {"codex": True, "mistral-vibe": False}
    assert all(each in cli("harnesses").stdout for each in stopped)


@pytest.mark.parametrize("flags", [[], ["--agents", "kimi-code"]])
def test_protect_claims_nothing_where_no_harness_would_be_guarded(home, monkeypatch, flags):
    (home / ".kimi-code").mkdir()
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    done = cli("protect", *flags)
    assert (done.returncode, done.stdout, os.path.exists("agnos.json")) == (1, "", False)
    assert "protect --user --agents kimi-code" in done.stderr


def test_steps_are_grouped_and_fit_the_scope():
    said = cli("protect", "--user", "--agents", "kilo,opencode,goose").stdout
    assert "- Kilo and OpenCode: Restart" in said
    assert "Goose:" not in said
    assert "Goose, Kilo and OpenCode have not fired yet." in cli("doctor", "--user").stdout
