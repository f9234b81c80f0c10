"""`protect`, `rules`, and `try` with no file."""

import json
import os
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import hook_bridge_guards
from hook_bridge import file_write, tool_after
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.harnesses import ADAPTERS
from policies import USE_UV, set_policy
from sessions import IN_PROJECTS, Session
from support import cli, group, read_json, tree, write, write_hook

pytestmark = pytest.mark.usefixtures("project", "warm")


def tried(*arguments):
    return {each["harness"]: each for each in json.loads(cli("try", "--json", *arguments).stdout)}


def test_it_guards_each_harness_and_a_second_run_changes_nothing():
    assert cli("protect", "--agents", ",".join(ADAPTERS)).returncode == 0
    assert read_json("agnos.json")["hookBridge"]["guards"] == list(hook_bridge_guards.DEFAULT)
    for harness in IN_PROJECTS:
        assert "git.force-push" in Session(harness).call("git push --force").objection
        assert Session(harness).call("git status").objection is None
    before = tree(".")
    assert "already installed" in cli("protect").stdout
    assert tree(".") == before
    assert cli("install", "--check").returncode == 0


def test_it_keeps_the_hooks_and_the_policy_that_are_there():
    write(".claude/settings.json", json.dumps({"hooks": {"Stop": [group("./done.sh")]}}))
    Path("agnos.json").write_bytes(
        b'\xef\xbb\xbf{\r\n\t// ours\r\n\t"hookBridge": {"guards": ["reads"], "modes": {"git": "off"}}\r\n}\r\n'
    )
    assert cli("protect").returncode == 0
    text = Path("agnos.json").read_bytes()
    assert text.startswith(b"\xef\xbb\xbf{\r\n\t// ours\r\n")
    assert text.count(b"\n") == text.count(b"\r\n")
    assert b"./done.sh" in text
    modes = {each["id"]: each["mode"] for each in json.loads(cli("rules", "--json").stdout)}
    assert (modes["git.force-push"], modes["reads"]) == ("off", "on")


def test_for_the_user_it_guards_any_folder_and_a_project_cannot_loosen_that():
    assert cli("protect", "--user", "--agents", "claude-code").returncode == 0
    assert os.listdir() == [".git"]
    session = Session("claude-code", file=Path.home() / ".claude/settings.json")
    assert "git.force-push" in session.call("git push --force").objection
    assert tried("--shell", "git push -f")["claude-code"]["rule"] == "git.force-push"
    set_policy(guards=["git"], modes={"git": "off"})
    assert "git.force-push" in session.call("git push --force").objection


@pytest.mark.parametrize("user", [False, True])
def test_only_the_projects_own_registry_runs_the_projects_formatter(user):
    os.chmod(write("node_modules/.bin/prettier", "#!/bin/sh\ntouch ran"), 0o755)
    write(".prettierrc", "{}"), write("a.js", "x")
    folder = Path.home() / ".config/hook-bridge" if user else Path()
    values = {"agents": ["claude-code"], "hookBridge": {"guards": ["format"]}}
    write(folder / "agnos.json", json.dumps(values))
    cli("install", *["--user"] * user)
    session = Session("claude-code", file=Path.home() / ".claude/settings.json" if user else None)
    session.send(tool_after(file_write(os.path.abspath("a.js"), "x")))
    assert Path("ran").exists() != user


def test_observe_starts_guards_and_hooks_in_that_mode():
    cli("protect", "--observe", "--agents", "codex")
    write_hook("hooks/no.py", "return deny('No.')")
    cli("hooks", "add", "--observe", "hooks/no.py")
    assert Session("codex").call("git push --force").objection is None
    observed = tried("--shell", "git push --force")["codex"]["observed"]
    assert [each["rule"] for each in observed] == ["git.force-push", "hooks/no.py"]


def test_without_a_runner_the_guards_deny():
    cli("protect", "--agents", "codex")
    for each in Path.home().glob(".local/state/hook-bridge/runner*"):
        each.unlink()
    assert "hook-bridge-runner" in Session("codex").call("ls").objection


def test_a_guard_gets_entries_for_its_events():
    set_policy(guards=["reads"])
    cli("install")
    assert "PermissionRequest" in read_json(CONFIGS["codex"].file)["hooks"]


def test_editors_get_a_schema_that_knows_the_guards_and_their_rules():
    cli("protect", "--agents", "codex")
    values = read_json("agnos.json")
    schema = read_json(values["$schema"])
    validator = Draft202012Validator(schema)
    assert "git.force-push" in schema["$defs"]["Settings"]["properties"]["modes"]["properties"]
    assert validator.is_valid(values)
    assert validator.is_valid({"hookBridge": {"rules": [USE_UV], "modes": {"use-uv": "off"}}})
    for slip in ({"guards": ["gti"]}, {"modes": {"git": "of"}}, {"rules": [USE_UV | {"run": "x"}]}):
        assert not validator.is_valid({"hookBridge": slip})
    cli("uninstall")
    assert not Path(".agnos").exists()


def test_rules_lists_each_rule_and_hook():
    write_hook("hooks/lint.py", "return deny('x', rule='lint.todo')")
    modes = {"git.force-push": "ask", "hooks/lint.py": "observe"}
    set_policy("hooks/lint.py", guards=["git"], rules=[USE_UV], modes=modes)
    rows = {each["id"]: each for each in json.loads(cli("rules", "--json").stdout)}
    shown = ("git.force-push", "use-uv", "hooks/lint.py", "lint.todo")
    assert [(rows[each]["source"], rows[each]["mode"]) for each in shown] == [
        ("guard git", "ask"),
        ("rule", "deny"),
        ("hook", "observe"),
        ("hook hooks/lint.py", "observe"),
    ]
    assert rows["use-uv"]["stops"] == "Running pip install"
    assert all(each in cli("rules").stdout for each in rows)


def test_try_with_no_file_asks_the_whole_policy_on_the_projects_harnesses():
    assert "hook-bridge protect" in cli("try", "--shell", "ls").stderr
    write_hook(
        "big.py", "return deny(ctx.options['why']) if ctx.tool.touches('*.iso') else defer()"
    )
    set_policy("big.py", rules=[USE_UV], options={"big.py": {"why": "Too big."}})
    for call, wanted in [
        (("--shell", "pip install x"), ("deny", "use-uv")),
        (("--write", "a.iso"), ("deny", "big.py")),
        (("--shell", "ls"), ("defer", None)),
    ]:
        found = {name: (each["outcome"], each["rule"]) for name, each in tried(*call).items()}
        assert found == {"claude-code": wanted, "codex": wanted}
    assert "Too big." in cli("try", "big.py", "--write", "a.iso").stdout
