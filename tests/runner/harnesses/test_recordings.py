"""Payloads from the real harnesses, against values that were not derived from the mappings."""

import pytest

from hook_bridge import BoundaryError
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS, links
from runner.harnesses.recorded.expect import SKIPPED, UNREADABLE, P, expected, facts, stated
from sessions import IN_PROJECTS
from support import HARNESSES, check_native, recording

RECORDINGS = sorted((path.parents[1].name, path.stem) for path in HARNESSES.glob("*/recordings/*"))


def cases(harness):
    return expected(harness).CASES


def only(found, wanted):
    """`found`, cut down to the keys that `wanted` speaks of."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {k: found[k] if k == "arguments" else only(found[k], v) for k, v in wanted.items()}
    if isinstance(wanted, list) and len(found) == len(wanted):
        return [only(*pair) for pair in zip(found, wanted, strict=True)]
    return found


@pytest.mark.parametrize(("harness", "name"), RECORDINGS)
def test_recording(harness, name):
    adapter, payload = ADAPTERS[harness], recording(harness, name)
    # Where a payload does not name its event, the recording's name starts with it.
    known = (*adapter.events, *adapter.other_events)
    native = adapter.event_name(payload) or max(
        (e for e in known if f"{name}.".startswith(f"{e}.")), key=len
    )
    if native in adapter.other_events:
        assert name not in cases(harness)
        return
    event, wanted = adapter.events[native], cases(harness)[name]
    check_native(harness, "payload", native, payload)
    assert bool(event.skip and event.skip(payload)) == (wanted is SKIPPED)
    if wanted is UNREADABLE:
        with pytest.raises(BoundaryError):
            Firing.read(adapter, event, payload, P)
    elif wanted is not SKIPPED:
        payload |= expected(harness).FACTS.added_by_plugin
        ctx = Firing.read(adapter, event, payload, P).ctx
        assert only(ctx.model_dump(), wanted) == wanted
        assert (ctx.harness, ctx.native, bool(ctx.session_id)) == (harness, payload, True)


@pytest.mark.parametrize("harness", sorted({harness for harness, _ in RECORDINGS}))
def test_every_case_has_a_recording(harness):
    assert set(cases(harness)) <= {name for owner, name in RECORDINGS if owner == harness}


def test_no_harness_leaves_out_a_fact_that_applies_to_it():
    """Otherwise the tests that take their cases from that fact would pass it by."""
    with_settings = {harness for harness, each in CONFIGS.items() if each.shape != "plugin"}
    with_fields = {harness for harness, each in facts("script_fields").items() if each is not None}
    assert set(stated("script_tools")) == with_fields == with_settings
    assert set(stated("sound_file")) == {
        h for h in IN_PROJECTS if CONFIGS[h].file.endswith(".json")
    }
    assert (
        set(stated("users_file"))
        == {h for h in IN_PROJECTS if CONFIGS[h].imports_stay} & with_settings
    )
    managed = {h for h in CONFIGS if any(each.admin_folders for each in CONFIGS[h].switches)}
    assert set(stated("admin_folders")) == set(stated("admin_switches")) == managed
    recorded = {harness for harness, _ in RECORDINGS}
    patching = {h for h in recorded if any("apply_patch" in t.names for t in ADAPTERS[h].tools)}
    assert set(stated("patch")) >= patching


@pytest.mark.parametrize(
    ("harness", "name", "flag"),
    [
        ("claude-code", "PreToolUse.Edit", "tool_input.replace_all"),
        ("gemini-cli", "BeforeTool.replace", "tool_input.allow_multiple"),
        ("opencode", "tool.execute.before.edit", "output.args.replaceAll"),
        ("qwen-code", "PreToolUse.edit", "tool_input.replace_all"),
    ],
)
def test_an_edit_says_whether_it_replaces_each_place(harness, name, flag):
    adapter = ADAPTERS[harness]
    for value in (None, False, True):
        payload = links.put(recording(harness, name), flag, value)
        ctx = Firing.read(adapter, adapter.installed("tool.before")[0], payload, P).ctx
        assert ctx.tool.changes[0].edits[0].replace_all is bool(value)
