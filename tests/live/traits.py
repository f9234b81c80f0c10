"""What each harness has and lacks, as its contract or else its driver says.

The shared tests ask here, and never go by a harness's name.
"""

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.install import HARNESSES, driver

USUAL = ["claude-code", "codex"]
"""Enough for what does not depend on the harness."""


def fires(harness, event):
    """Whether a run of the rig can make it report this event."""
    return any(not each.unreached for each in ADAPTERS[harness].installed(event)[:1])


def honours(harness, event, outcome):
    return fires(harness, event) and outcome not in ADAPTERS[harness].installed(event)[0].lacks


def reports_failures(harness):
    note = ADAPTERS[harness].installed("tool.after")[0].note
    return "does not fire for a call that fails" not in note


def can_be_filtered(harness):
    """Whether a filter is promised the output of a command that succeeds."""
    return ADAPTERS[harness].when_replaceable({"name": "", "kind": "shell"}, {}) != "never"


def reports_output(harness):
    usual = ADAPTERS[harness].installed("tool.after")[0]
    return any(each.generic == "output" for each in usual.fields)


def has_tool(harness, kind):
    return any(each.kind == kind for each in ADAPTERS[harness].tools)


def is_user_only(harness):
    return CONFIGS[harness].file is None


def can(harness, feat):
    """Whether the rig can have it do this: "agent", "approve", "mcp", "resume" or "terminal"."""
    has = {
        "agent": has_tool(harness, "agent"),
        "approve": True,
        "mcp": hasattr(driver(harness), "add_mcp_server"),
        "resume": True,
        "terminal": hasattr(driver(harness), "READY"),
    }
    return has[feat] and feat not in getattr(driver(harness), "CANNOT", {})


def those_that(trait, *arguments):
    return [each for each in HARNESSES if trait(each, *arguments)]
