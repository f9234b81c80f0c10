"""The adapters in both directions: on the golden fixtures, and on seeded random values."""

import json
import os
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hook_bridge as hb
from hook_bridge import patch, wire
from hook_bridge.combine import combine
from hook_bridge_runner.event.degrade import degrade
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Inexpressible
from hook_bridge_runner.harnesses.shells import with_dialects
from hook_bridge_runner.pipeline.samples import firing_of
from runner.harnesses.recorded.expect import expected
from support import ROOT, check_native

EVENTS = [(harness, name) for harness, adapter in ADAPTERS.items() for name in adapter.events]

text = st.text(max_size=30)
word = st.text("abc-é1", min_size=1, max_size=6).map("w{}".format)
path = st.lists(st.text("ab .é'$*", max_size=4).map("p{}q".format), min_size=1, max_size=3).map(
    "/".join
)
line = st.text(
    st.characters(exclude_characters="\r\n", exclude_categories=["Cs"]), max_size=8
) | st.sampled_from(["*** End Patch", "*** Add File: x", "@@", ""])
lines = st.lists(line, min_size=1, max_size=3).map(lambda each: "\n".join(each) + "\n")
change = st.one_of(
    st.builds(hb.file_write, path, lines),
    st.builds(hb.file_write, path, lines, old=lines, move_to=st.none() | path),
    st.builds(hb.file_write, path, delete=st.just(True)),
).map(lambda tool: tool.changes[0])
tools = st.one_of(
    st.builds(hb.shell, text),
    st.builds(hb.file_read, path),
    st.builds(hb.FileWriteTool, changes=st.lists(change, min_size=1, max_size=3)),
    st.builds(hb.search, word, path=st.none() | path),
    st.builds(hb.web_fetch, word.map("https://example.com/{}".format)),
    st.builds(hb.web_search, text),
    st.builds(hb.agent, text),
    st.builds(
        hb.mcp, st.just("demo"), word, st.dictionaries(word, text | st.integers(), max_size=3)
    ),
    st.builds(hb.other, st.just("plan"), st.dictionaries(word, text, max_size=3)),
)


def golden(harness, name):
    return json.loads((ROOT / "tests/golden" / harness / f"{name}.json").read_bytes())["cases"]


@pytest.mark.parametrize(("harness", "name"), EVENTS)
def test_golden_fixture(harness, name):
    adapter = ADAPTERS[harness]
    event = adapter.events[name]
    cases = golden(harness, name)
    assert cases
    for case in cases:
        payload = case["payload"]
        check_native(harness, "payload", name, payload)
        context = with_dialects(case["context"], adapter.windows_shells)  # a change only on Windows
        assert adapter.decode(event, payload) == context
        assert adapter.encode(event, case["context"]) == payload
        assert wire.decode_context(case["context"]).event == event.event
        for each in case["replies"]:
            assert adapter.encode_reply(event, payload, each["verdicts"]) == each["reply"]
            assert adapter.decode_reply(event, payload, each["reply"]) == each["verdicts"]
            if each["reply"] is not None:
                check_native(harness, "reply", name, each["reply"])


@pytest.mark.parametrize(("harness", "name"), EVENTS)
def test_any_mix_of_verdicts_gives_a_valid_reply_that_reads_back(harness, name):
    adapter = ADAPTERS[harness]
    event = adapter.events[name]
    payload = golden(harness, name)[0]["payload"]
    firing = Firing.read(adapter, event, payload, "/project")
    every = [hb.allow(), hb.deny("d"), hb.ask("a"), hb.add_context("c"), hb.keep_going("k")]
    every += [hb.modify(hb.shell("pwd", cwd="/project")), hb.replace_output("")]
    possible = [each for each in every if each.outcome in hb.EVENTS[event.event].outcomes]
    for size in range(len(possible) + 1):
        for mix in combinations(possible, size):
            sent, _ = degrade(firing, combine(list(mix)))
            reply = adapter.encode_reply(event, firing.ctx.native, map(wire.dump, sent), "notice")
            if reply is not None:
                check_native(harness, "reply", name, reply)
            read = adapter.decode_reply(event, firing.ctx.native, reply)
            assert {each["outcome"] for each in read} == {each.outcome for each in sent}


@pytest.mark.parametrize("harness", ADAPTERS)
@given(tool=tools, session=word)
def test_a_call_survives_the_way_out_and_back(harness, tool, session):
    ctx = hb.tool_before(tool, session_id=session)
    try:
        back = firing_of(ADAPTERS[harness], ctx).ctx
    except Inexpressible:
        assert tool.kind != "shell"
        return
    if os.name == "nt" and tool.kind in ADAPTERS[harness].via_shell:
        return  # the made-up command is quoted for a POSIX shell
    if tool.kind == "shell":  # on Windows it is read in the harness's dialect
        own = {key: getattr(back.tool, key) for key in ("dialect", "other_dialects")}
        ctx = hb.tool_before(tool.model_copy(update=own), session_id=session)
    assert (back.session_id, back.tool.paths) == (session, ctx.tool.paths)
    if tool.kind not in ADAPTERS[harness].via_shell:
        is_unnamed = tool.kind == "mcp" and not expected(harness).FACTS.names_mcp_server
        unnamed = {"server": "demo"} if is_unnamed else {}
        assert back.tool.model_copy(update={"name": tool.name, **unnamed}) == ctx.tool


@pytest.mark.parametrize("harness", ADAPTERS)
@given(reason=text.filter(str.strip), command=text)
def test_a_verdict_survives_the_way_out_and_back(harness, reason, command):
    adapter, event, ctx, _ = firing_of(ADAPTERS[harness], hb.tool_before(hb.shell("ls")))
    tool = {"kind": "shell", "name": ctx.tool.name, "command": command}
    for verdict in ({"outcome": "deny", "reason": reason}, {"outcome": "modify", "tool": tool}):
        if verdict["outcome"] in event.replies:
            reply = json.loads(json.dumps(adapter.encode_reply(event, ctx.native, [verdict])))
            assert adapter.decode_reply(event, ctx.native, reply) == [verdict]


@given(
    changes=st.lists(change, min_size=1, max_size=4),
    line_end=st.sampled_from(["\n", "\r\n"]),
    wrapper=st.sampled_from(["{}", "\n  {}\n\n", "<<'EOF'\n{}EOF\n"]),
)
def test_a_patch_reads_back_however_it_is_wrapped(changes, line_end, wrapper):
    text = wrapper.format(patch.write([each.model_dump() for each in changes]))
    assert [
        hb.FileChange(**each) for each in patch.read(text.replace("\n", line_end), patch.Dialect())
    ] == changes


@pytest.mark.parametrize(
    ("header", "path"),
    [
        (".e\tnv", ".env"),
        (".e\rnv \u00a0", ".env"),
        ("\t/x", "x"),
        ("/a\tb", "/ab"),
        (" a\x1c", " a\x1c"),
    ],
)
def test_a_patch_names_the_file_that_codex_would_write(header, path):
    text = f"*** Begin Patch\n*** Update File: {header}\n*** Move to: {header}\n+x\n*** End Patch"
    (change,) = patch.read(text, patch.Dialect())
    assert (change["path"], change["move_to"]) == (path, path)


@pytest.mark.parametrize(
    ("harness", "lines", "paths"),
    [
        ("opencode", "*** Add File:.env\n+x", [".env"]),
        ("opencode", "*** Delete File:  .env\ufeff", [".env"]),
        ("opencode", "*** Update File:a\n*** Move to:\t.env\n@@\n+x", ["a", ".env"]),
        ("copilot-cli", "*** Add File: \t/.env\n+x", ["/.env"]),
        ("copilot-cli", "*** Add File: a\tb\n+x\r*** Delete File: .env", ["a\tb", ".env"]),
        ("copilot-cli", "*** Update File: a\n\t*** Move to: .env\n@@\n+x", ["a", ".env"]),
        ("copilot-cli", "*** Update File: a\n@@\n+x\n *** Move to: context", ["a"]),
    ],
)
def test_a_patch_names_the_files_that_its_own_harness_would_write(harness, lines, paths):
    text = f"*** Begin Patch\n{lines}\n*** End Patch"
    tool_input = {"patchText": text} if harness == "opencode" else text
    changes = ADAPTERS[harness].decode_tool("apply_patch", tool_input)["changes"]
    assert [each[key] for each in changes for key in ("path", "move_to") if key in each] == paths
