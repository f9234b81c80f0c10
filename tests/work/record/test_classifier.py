"""Classes and roles."""

import json

import pytest

import hook_bridge as hb
from hook_bridge_work import classify
from support import ROOT, declare

READS = "rg x|sed -n 1,5p a|tail a|head a|find . -name a|cat a|ls|pwd|nl a|wc -l a|git status|git diff|git show"
DEVELOPER = ("filesystem_write", "Developer", True)
READ = ("shell_read", "Codex", False)
TEST = ("test_execute", "Runtime Executor", False)
VALIDATION = ("validation_execute", "Runtime Executor", False)
SERVICE = ("service_action", "Runtime Supervisor", False)


def hosted(command):
    return hb.other("functions.exec_command", {"cmd": command})


def parallel(*tools):
    uses = [{"recipient_name": each.name, "parameters": each.arguments} for each in tools]
    return hb.other("multi_tool_use.parallel", {"tool_uses": uses})


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        (hb.other("functions.apply_patch", {"input": "*** Begin Patch"}), DEVELOPER),
        (hb.other("apply_patch"), DEVELOPER),
        *((hosted(each), READ) for each in READS.split("|")),
        (hosted("ruff check ."), VALIDATION),
        (hosted("npm test"), TEST),
        (hosted("supervisorctl restart api"), SERVICE),
        (hosted(["bash", "-lc", "pytest -q"]), TEST),
        (hb.other("functions.write_stdin", {"session_id": 1, "chars": ""}), READ),
        (parallel(hosted("ls"), hosted("git diff")), READ),
        (parallel(hosted("ls"), hosted("pytest")), TEST),
        (parallel(hosted("ls"), parallel(hb.other("functions.apply_patch"))), DEVELOPER),
        (hb.other("multi_tool_use.parallel", {"tool_uses": [3]}), ("unknown", "Codex", False)),
        (hb.file_write("a", "b"), DEVELOPER),
        (hb.file_read("a"), ("shell_read", "Agent", False)),
        (hb.search("a"), ("shell_read", "Agent", False)),
        (hb.web_fetch("https://example.com"), ("network", "Agent", False)),
        (hb.mcp("a", "b"), ("unknown", "Agent", False)),
        (hb.shell("./odd && pytest >log"), ("test_execute", "Runtime Executor", True)),
    ],
)
def test_class_role_and_change(project, tool, expected):
    assert classify(tool) == expected


def test_a_read_is_the_harnesss_own_work(project):
    assert classify(hb.shell("ls"), harness="gemini-cli").role == "Gemini CLI"


def test_the_labelled_cases(project):
    cases = map(json.loads, (ROOT / "tests/sdk/cases/shell.jsonl").read_text().splitlines())
    labelled = {case["command"]: case["class"] for case in cases if "class" in case}
    assert {each: classify(hb.shell(each)).work_class for each in labelled} == labelled


def test_a_project_adds_commands_and_roles(project):
    commands = [
        {"command": "make review", "class": "qa_review", "role": "QA"},
        {"command": "pytest -m e2e", "role": "QA"},
        {"command": "./scripts/gen.sh", "class": "filesystem_write"},
        {"command": "node dist/cli.js validate", "class": "validation_execute"},
    ]
    declare({}, hookBridge={"work": {"commands": commands, "roles": {"vcs_write": "Releaser"}}})
    for command, expected in {
        "cd app && make -j2 review | tail": ("qa_review", "QA", False),
        "uv run pytest -m e2e": ("test_execute", "QA", False),
        "pytest -m unit": TEST,
        "node dist/cli.js validate --tier chunk": VALIDATION,
        "scripts/gen.sh": DEVELOPER,
        "git commit -m 'make review'": ("vcs_write", "Releaser", False),
    }.items():
        assert classify(hb.shell(command)) == expected, command


def test_a_command_that_is_too_long_to_list_is_of_unknown_class():
    assert classify(hb.shell("ls; " * 40_000), harness="codex").work_class == "unknown"
