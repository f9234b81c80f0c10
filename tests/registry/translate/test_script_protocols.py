"""A script of each protocol, on each other harness: its names, its matchers and its fields."""

import json
import shlex
from pathlib import Path

import pytest

import hook_bridge as hb
from hook_bridge_registry.translate.from_native import to_declaration
from hook_bridge_runner.harnesses import ADAPTERS, links
from registry.translate.script_rig import fire, harness_here, rendered, script
from runner.harnesses.recorded.expect import facts, stated
from support import check_native, write

pytestmark = pytest.mark.usefixtures("project")
KEEP = "cat >>seen"
CALLS = {
    "shell": hb.shell("make it"),
    "write": hb.file_write("/p/a.txt", "new\n"),
    "edit": hb.file_write("/p/a.txt", "new\n", old="old\n"),
    "mcp": hb.mcp("my-db", "query", {"q": "select"}),
}
# By protocol and call: the tool's name there, and the key of its input that holds the subject.
SHAPES = {
    f"{protocol} {native}".strip(): shapes
    for protocol, dialects in stated("script_tools").items()
    for native, shapes in dialects.items()
}
SUBJECTS = {"shell": "make it", "write": "/p/a.txt", "edit": "/p/a.txt", "mcp": "select"}
UNSAID = {(harness, kind) for harness, kinds in stated("unclear_calls").items() for kind in kinds}


def seen():
    lines = Path("seen").read_text().splitlines() if Path("seen").exists() else []
    Path("seen").unlink(missing_ok=True)
    return [json.loads(each) for each in lines]


def pairs(protocols):
    return [(p, h) for p in protocols for h in ADAPTERS if h != p.partition(" ")[0]]


@pytest.mark.parametrize(("dialect", "harness"), pairs(SHAPES))
def test_a_script_is_matched_by_and_given_its_own_harnesss_tools(dialect, harness):
    protocol, _, native = dialect.partition(" ")
    fields = {"nativeEvent": native} if native else {}
    event = ADAPTERS[protocol].events.get(native) or ADAPTERS[protocol].installed("tool.before")[0]
    for kind, shape in zip(CALLS, SHAPES[dialect].split(), strict=True):
        if (harness, kind) in UNSAID:
            continue
        name, _, key = shape.rpartition(":")
        hook = script(protocol, KEEP, matcher=name, **fields)
        fire(harness, hook, tool=CALLS[kind])
        (payload,) = seen()
        check_native(protocol, "payload", event.name, payload)
        assert links.get(payload, event.tool_name) == name
        assert SUBJECTS[kind] in str(links.get(payload, event.tool_input)[key])
        fire(harness, hook, tool=CALLS["write" if kind == "shell" else "shell"])
        assert seen() == [] or event.scripts.ignores_matcher


@pytest.mark.parametrize(
    ("protocol", "native", "matcher", "runs"),
    [
        ("gemini-cli", None, "shell", True),
        ("qwen-code", None, "shell", True),
        ("gemini-cli", None, "^shell", False),
        ("cursor", None, "hel", True),
        ("cursor", "beforeShellExecution", "make", True),
        ("cursor", "beforeShellExecution", "ke it$", True),
        ("cursor", "beforeShellExecution", "Bash", False),
        ("copilot-cli", None, "ba.*", True),
        ("copilot-cli", None, "ba.", False),
        ("copilot-cli", None, "Bash", True),
        ("copilot-cli", "PreToolUse", "bash|view", True),
        ("codex", None, "Bas", False),
        ("codex", None, "Ba.", True),
    ],
)
def test_a_matcher_follows_its_own_harnesss_rules(protocol, native, matcher, runs):
    fields = {"nativeEvent": native} if native else {}
    fire("claude-code", script(protocol, KEEP, matcher=matcher, **fields), tool=CALLS["shell"])
    assert len(seen()) == runs


def test_a_matcher_on_another_event_goes_by_its_own_harnesss_words():
    hook = script("gemini-cli", KEEP, "Notification", "ToolPermission")
    for topic, runs in (("permission_prompt", 1), ("idle_prompt", 0)):
        fire("claude-code", hook, "notification", topic=topic, message="m")
        assert len(seen()) == runs
    hook = script("copilot-cli", KEEP, "SessionStart", "ignored")
    fire("claude-code", hook, "session.start", source="startup")
    assert [each["source"] for each in seen()] == ["new"]


@pytest.mark.parametrize(
    ("matcher", "names"),
    [
        ("create|edit", ["create", "edit"]),
        (None, ["create", "edit"]),
        ("apply_patch", ["apply_patch"]),
        ("edit|apply_patch", ["apply_patch"]),
    ],
)
def test_a_copilot_script_sees_every_file_of_a_patch_in_a_form_that_it_asks_for(matcher, names):
    patch = hb.FileWriteTool(changes=[*CALLS["write"].changes, *CALLS["edit"].changes])
    fire("codex", script("copilot-cli", KEEP, matcher=matcher), tool=patch)
    assert [each["toolName"] for each in seen()] == names


@pytest.mark.parametrize(
    ("kind", "name", "key"),
    [("write", "edit", "file_path"), ("edit", "edit", "file_path"), ("mcp", "my-db/query", "q")],
)
def test_copilots_permission_request_has_names_of_its_own(kind, name, key):
    hook = script("copilot-cli", KEEP, "PermissionRequest", name)
    fire("claude-code", hook, "permission.request", CALLS[kind])
    assert [(each["toolName"], list(each["toolInput"])) for each in seen()] == [(name, [key])]


@pytest.mark.parametrize(("protocol", "harness"), pairs(["copilot-cli"]))
def test_a_copilot_script_runs_in_bash_in_its_cwd_and_with_its_variables(
    project, protocol, harness
):
    write("a b/guard.sh", 'echo "$PWD $COPILOT_HOOK_DIR" >&2; exit 1')
    hook = script(protocol, "[[ -f guard.sh ]] && source guard.sh; exit 0", cwd="a b")
    assert (
        fire(harness, hook).verdicts["deny"]["reason"] == f"{project}/a b {project}/.github/hooks"
    )
    assert "no such" in str(fire(harness, script(protocol, "true", cwd="no such")).verdicts["deny"])


def test_copilots_own_spelling_of_the_command_is_the_one_that_runs():
    hook = script("copilot-cli", "true", bash="echo own >&2; exit 1")
    assert fire("codex", hook).verdicts["deny"]["reason"] == "own"


def test_a_cursor_script_that_fails_closed_does_so_everywhere():
    assert fire("codex", script("cursor", "exit 1")).verdicts == {}
    assert "deny" in fire("codex", script("cursor", "exit 1", failClosed=True)).verdicts


def test_async_is_not_carried_from_a_harness_that_ignores_it():
    wanted = rendered("claude-code", script("gemini-cli", "true", **{"async": True}))
    assert not any("async" in each.handler for each in wanted.entries)
    assert "`async`" in str(wanted.warnings[0])


COMMON = {"timeout": 7, "nextYear": 1}
FIELDS = {harness: each for harness, each in facts("script_fields").items() if each is not None}
MUST_BE_HONOURED = {"timeout", "args", "onFailure", "cwd", "failClosed"}


@pytest.mark.parametrize(("protocol", "harness"), pairs(FIELDS))
def test_each_field_is_honoured_and_imported_back_or_else_reported(protocol, harness):
    for key, value in (COMMON | FIELDS[protocol]).items():
        hook = script(protocol, "prog", **{key: value})
        wanted = rendered(harness, hook)
        if wanted.warnings:
            assert key not in MUST_BE_HONOURED
            assert f"`{key}`" in str(wanted.warnings[0])
            continue
        assert wanted.entries
        for entry in wanted.entries:
            back = to_declaration(harness_here(harness), entry).handler
            if key == "args":
                assert shlex.split(back["command"]) == ["prog", *value]
            else:
                assert back == hook.handler


@pytest.mark.parametrize(("protocol", "matcher"), [("copilot-cli", "view"), ("gemini-cli", "read")])
def test_a_matcher_for_a_tool_that_the_harness_lacks_is_warned_of(protocol, matcher):
    (warning,) = rendered("codex", script(protocol, "true", matcher=matcher)).warnings
    assert "misses what Read would do" in str(warning)


def test_a_groups_field_is_reported():
    hook = script("gemini-cli", "true")
    hook.group["sequential"] = True
    assert "`sequential`" in str(rendered("codex", hook).warnings[0])


def test_a_script_for_a_skills_command_stays_on_that_event_of_claude_code():
    hook = script("claude-code", "true", "PreSkillShellCommand")
    (entry,) = rendered("claude-code", hook).entries
    assert entry.event == "PreSkillShellCommand"
    assert to_declaration(harness_here("claude-code"), entry).as_json() == hook.as_json()
    assert "has no such event" in str(rendered("codex", hook).warnings[0])
