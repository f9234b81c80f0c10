"""Payloads from the real harnesses, against values that were not derived from the mappings."""

from importlib import import_module

import pytest

from hook_bridge_runner._generated.adapters import ADAPTERS
from hook_bridge_runner.firing import Firing
from runner.recorded.expect import SKIPPED, P
from support import HARNESSES, check_native, recording

RECORDINGS = sorted((path.parents[1].name, path.stem) for path in HARNESSES.glob("*/recordings/*"))


def cases(harness):
    return import_module(f"runner.recorded.{harness.replace('-', '_')}").CASES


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
    native = adapter.event_name(payload)
    if native in adapter.other_events:
        assert name not in cases(harness)
        return
    event, wanted = adapter.events[native], cases(harness)[name]
    check_native(harness, "payload", native, payload)
    assert bool(event.skip and event.skip(payload)) == (wanted is SKIPPED)
    if wanted is not SKIPPED:
        ctx = Firing.read(adapter, event, payload, P).ctx
        assert only(ctx.model_dump(), wanted) == wanted
        assert (ctx.harness, ctx.native, bool(ctx.session_id)) == (harness, payload, True)


@pytest.mark.parametrize("harness", sorted({harness for harness, _ in RECORDINGS}))
def test_every_case_has_a_recording(harness):
    assert set(cases(harness)) <= {name for owner, name in RECORDINGS if owner == harness}
