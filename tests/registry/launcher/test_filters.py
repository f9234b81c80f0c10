"""Where a gate with hooks would deny, a tool's output is withheld if there is a filter."""

import json
import shutil
from pathlib import Path

import pytest

import hook_bridge as sdk
import hook_bridge_registry as registry
from hook_bridge import wire
from hook_bridge_runner._generated.guards import FILTERS
from hook_bridge_runner.harnesses import ADAPTERS
from sessions import IN_PROJECTS, Session
from support import RUNNER, bridge, call, check_native, declare, group, payload, write, write_hook

pytestmark = pytest.mark.usefixtures("warm")

STATE = ".local/state/hook-bridge"
REPLACING = [
    each
    for each in IN_PROJECTS
    if any("replace_output" in event.replies for event in ADAPTERS[each].installed("tool.after"))
]


@pytest.fixture
def install(project):
    write_hook("after.py", "return defer()", "ToolAfterContext")

    def install(harness, *hooks, **rest):
        declare({"PostToolUse": list(hooks)}, [harness], **rest)
        registry.install()
        return Session(harness)

    return install


def answer_of(session, ctx):
    """The reply of the session's entry, and the outcomes that the harness would read in it."""
    adapter, message = session.adapter, wire.dump(ctx) | {"cwd": session.start}
    event = adapter.event_for(message)
    data = adapter.encode(event, message)
    reply = call([session.shell, "-c", session.commands[event.name]], data, env=session.env).reply
    check_native(adapter.id, "reply", event.name, reply)
    return reply, [each["outcome"] for each in adapter.decode_reply(event, data, reply)]


def is_withheld(session):
    return "replace_output" in answer_of(session, sdk.tool_after(sdk.mcp("demo", "echo")))[1]


def broken_registry(home):
    write("agnos.json", "<<<<<<< HEAD\n" + Path("agnos.json").read_text())
    shutil.rmtree(home / STATE / "registries")


def registry_in_utf16(home):
    Path("agnos.json").write_text(Path("agnos.json").read_text(), encoding="utf-16")
    shutil.rmtree(home / STATE / "registries")


def no_launcher(home):
    write(".agnos/launch", "")


def no_runner(home):
    write(home / STATE / "runner", "/gone")


def no_runner_and_no_saved_version(home):
    shutil.rmtree(home / STATE)


FAULTS = [
    broken_registry,
    registry_in_utf16,
    no_launcher,
    no_runner,
    no_runner_and_no_saved_version,
]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("harness", REPLACING)
def test_only_a_filter_withholds(install, home, harness, fault):
    for is_filter in (True, False):
        session = install(harness, bridge("after.py", filter=is_filter))
        assert not is_withheld(session)
        fault(home)
        assert is_withheld(session) == is_filter


@pytest.mark.parametrize("fault", FAULTS)
def test_a_ready_guard_that_is_a_filter_withholds(install, home, fault):
    session = install("codex", hookBridge={"guards": list(FILTERS)})
    fault(home)
    assert is_withheld(session) == bool(FILTERS)


def test_a_filter_for_another_harness_withholds_nothing(install, home):
    session = install("codex", bridge("after.py", filter=True, agents=["claude-code"]))
    no_runner(home)
    assert not is_withheld(session)


@pytest.mark.parametrize("fault", [no_launcher, no_runner])
def test_a_native_script_that_cannot_run_withholds_nothing(install, home, fault):
    session = install("codex", group("true"))
    groups = json.loads(Path(".codex/hooks.json").read_text())["hooks"]["PostToolUse"]
    commands = (handler["command"] for each in groups for handler in each["hooks"])
    (session.commands["PostToolUse"],) = [each for each in commands if "--script" in each]
    fault(home)
    assert not is_withheld(session)


@pytest.mark.parametrize("is_filter", [True, False])
@pytest.mark.parametrize(
    ("flags", "data"),
    [
        ([], lambda: b"{not json"),
        ([], lambda: b"[]"),
        ([], lambda: payload("PostToolUse", tool_input={}, tool_response="OUT")),
        ([], lambda: payload("PostToolUse", tool_response="x" * (64 << 20))),
        (["--lost"], lambda: b""),
    ],
)
def test_an_event_that_the_runner_refuses(install, is_filter, flags, data):
    install("claude-code", bridge("after.py", filter=is_filter))
    event = ["--root", ".", "--harness", "claude-code", "--event", "PostToolUse"]
    answer = call([RUNNER, *flags, *event], data())
    result = answer.specific.get("updatedToolOutput", {})
    assert ("withheld" in result.get("stdout", "")) == is_filter
    assert ("withheld" in answer.reply.get("systemMessage", "")) == is_filter


def test_the_user_is_told_where_the_output_cannot_be_withheld(install, home):
    session = install("claude-code", bridge("after.py", filter=True))
    no_launcher(home)
    reply, outcomes = answer_of(session, sdk.tool_after(sdk.shell("ls"), failed=True))
    assert (outcomes, "unchecked output" in reply["systemMessage"]) == ([], True)
