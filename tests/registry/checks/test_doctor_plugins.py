"""What `doctor` reads of the settings by which pi and Cline skip our plugin."""

import json

import pytest

import hook_bridge_registry as registry
from support import bridge, declare, write, write_hook


def findings(harness):
    declare({"PreToolUse": [bridge(write_hook("guard.py", "return defer()"))]}, [harness])
    registry.install()
    return [each[:2] for each in registry.doctor()]


@pytest.mark.parametrize(
    ("own", "parent", "default", "level"),
    [
        (None, None, "ask", "warning"),
        (None, None, "never", "fault"),
        (None, None, "always", None),
        (None, True, "never", None),
        (False, True, "always", "fault"),
    ],
)
def test_pis_nearest_decision_counts(project, home, own, parent, default, level):
    write(
        home / ".pi/agent/trust.json", json.dumps({str(project): own, str(project.parent): parent})
    )
    write(home / ".pi/agent/settings.json", json.dumps({"defaultProjectTrust": default}))
    assert findings("pi") == ([(level, "untrusted")] if level else [])


@pytest.mark.parametrize(
    ("name", "found"), [("hook-bridge", [("fault", "switched-off")]), ("x", [])]
)
def test_clines_disabled_plugins(project, home, name, found):
    disabled = {"disabledPlugins": [str(project / f".cline/plugins/{name}.js")]}
    write(home / ".cline/data/settings/global-settings.json", json.dumps(disabled))
    assert findings("cline") == found
