import json
import os

import pytest

from support import cli, declare, group, read_json, tree, write, write_hook


@pytest.mark.long
def test_the_whole_job_from_a_subfolder(project, monkeypatch):
    write_hook("sub/guard.py", "return defer()")
    monkeypatch.chdir("sub")
    assert "hook-bridge init" in cli("install").stderr
    assert cli("init", "--agents", "claude-code,codex").returncode == 0
    assert cli("hooks", "add", "guard.py", "--matcher", "Bash").returncode == 0
    assert (
        cli("hooks").stdout
        == cli("hooks", "list").stdout
        == "PreToolUse  Bash  bridge  sub/guard.py\n"
    )
    assert json.loads(cli("hooks", "--json", "list").stdout)[0]["command"] == "sub/guard.py"

    before = tree(project)
    assert cli("install", "--check").returncode == 1
    assert "+++ .codex/hooks.json\n@@ -0,0" in cli("install", "--dry-run").stdout
    assert tree(project) == before
    assert "trust the hooks in `/hooks`" in cli("install").stdout
    assert cli("install", "--check").returncode == 0
    doctor = cli("doctor", "--json")
    assert (doctor.returncode, {each["code"] for each in json.loads(doctor.stdout)}) == (
        1,
        {"untrusted", "last-fired"},
    )
    assert "nothing new" in cli("import").stdout
    assert "removed .codex/hooks.json" in cli("uninstall").stdout
    assert tree(project) == before
    assert cli("hooks", "remove", "guard.py").returncode == 0
    assert cli("hooks", "remove", "Stop").returncode == 1


def test_add_asks_at_a_terminal_and_never_without_one(project):
    declare({})
    assert "Give a FILE" in cli("hooks", "add").stderr
    ours, theirs = os.openpty()
    os.write(ours, b"prettier --write\nPostToolUse\nEdit\n")
    assert cli("hooks", "add", stdin=theirs).returncode == 0
    os.close(ours), os.close(theirs)
    assert read_json("agnos.json")["hooks"] == {"PostToolUse": [group("prettier --write", "Edit")]}


def test_what_users_wrote_is_printed_as_text(project):
    write(".claude/settings.json", json.dumps({"hooks": {"Stop": [group("\x1b[2Jx\ny")]}}))
    assert "\\x1b[2Jx\\ny" in cli("init", "--agents", "claude-code").stdout


def test_doctor_with_no_registry_says_only_how_to_start_one(project):
    [finding] = [e for e in json.loads(cli("doctor", "--json").stdout) if e["level"] == "fault"]
    assert finding["fix"].startswith("Start one with `hook-bridge protect`")


def test_doctors_advice_names_the_registry_that_was_checked(project):
    cli("init", "--user", "--agents", "codex")
    fixes = {each["fix"] for each in json.loads(cli("doctor", "--user", "--json").stdout)}
    assert {each for each in fixes if "install" in each} == {"Run `hook-bridge install --user`."}


def test_uninstall_says_what_stays_and_try_that_nothing_judges_now(project):
    cli("protect", "--agents", "codex")
    assert cli("try", "--shell", "ls").stderr == ""
    assert "agnos.json stays" in cli("uninstall").stdout
    assert "is not installed" in cli("try", "--shell", "git push --force").stderr
    assert cli("uninstall").stdout == "Nothing is installed.\n"


def test_hooks_are_removed_with_the_modes_and_options_that_only_they_had(project):
    for name in "abc":
        write_hook(f"hooks/{name}.py", f"return deny('No.', rule='rule-{name}')")
    kept = {"hooks/*": "ask", "hooks/c.py": "off", "a-slip": "off"}
    modes = {"./hooks/a.py": "observe", "rule-b": "ask"} | kept
    declare({}, hookBridge={"modes": modes, "options": {"hooks/b.py": {"level": 2}}})
    cli("hooks", "add", "hooks/a.py", "hooks/b.py", "hooks/c.py")
    assert cli("hooks", "remove", "hooks/a.py", "hooks/b.py").returncode == 0
    assert read_json("agnos.json")["hookBridge"] == {"modes": kept, "options": {}}
    assert cli("hooks").stdout.split()[-1:] == ["hooks/c.py"]
