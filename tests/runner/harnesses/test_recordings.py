"""Payloads from the real harnesses, against values that were not derived from the mappings."""

from importlib import import_module

import pytest

from hook_bridge import BoundaryError
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.harnesses import ADAPTERS
from runner.harnesses.recorded.expect import SKIPPED, UNREADABLE, P
from support import HARNESSES, check_native, recording

RECORDINGS = sorted((path.parents[1].name, path.stem) for path in HARNESSES.glob("*/recordings/*"))


def cases(harness):
    return import_module(f"runner.harnesses.recorded.{harness.replace('-', '_')}").CASES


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
        payload |= {"directory": P} if harness == "opencode" else {}  # as our plugin adds it
        ctx = Firing.read(adapter, event, payload, P).ctx
        assert only(ctx.model_dump(), wanted) == wanted
        assert (ctx.harness, ctx.native, bool(ctx.session_id)) == (harness, payload, True)


@pytest.mark.parametrize("harness", sorted({harness for harness, _ in RECORDINGS}))
def test_every_case_has_a_recording(harness):
    assert set(cases(harness)) <= {name for owner, name in RECORDINGS if owner == harness}
