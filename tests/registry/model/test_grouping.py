"""A warning that concerns several hooks or harnesses is said once."""

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry.model.grouping import group_remarks
from hook_bridge_registry.model.remarks import plain
from hook_bridge_runner.harnesses import ADAPTERS
from sessions import IN_PROJECTS
from support import declare, group, titles, write_hook

HOOKS = ["first.py", "second.py"]


@pytest.mark.long
def test_two_hooks_with_the_same_gap_on_all_harnesses_give_one_warning(project):
    registry.init(agents=IN_PROJECTS)
    for name in HOOKS:
        registry.add_hook(write_hook(name, "return allow() if ctx.agent_id else ask('Sure?')"))
    plan = registry.install()
    warnings = plan.warnings
    (line,) = [each.message for each in registry.doctor() if each.code == "dropped"]
    lacking = [h for h in IN_PROJECTS if "allow" in ADAPTERS[h].installed("tool.before")[0].lacks]
    assert (len(warnings), plan.grouped_warnings) == (len(HOOKS) * len(lacking), [line])
    assert line.startswith(f"{titles(lacking)}: `allow` in each of ")
    assert [line.count(f"`{name}`") for name in HOOKS] == [1, 1]
    assert all(each.rpartition("becomes defer: ")[2] in line for each in warnings)


def test_harnesses_share_a_line_only_for_the_same_hooks(project):
    hooks = [group("date"), group("true", agents=["cursor"])]
    declare({"PostCompact": hooks}, ["copilot-cli", "cursor", "gemini-cli"])
    assert registry.install().grouped_warnings == [
        "Copilot CLI and Gemini CLI: `date` on PostCompact is dropped: "
        "the harness has no such event.",
        "Cursor: each of `date` on PostCompact and `true` on PostCompact is dropped: "
        "the harness has no such event.",
    ]


def test_lines_that_are_not_alike_stay_as_they_are_and_in_order():
    lines = ["b: no harness is named here.", "Codex: `x` on Stop is late.", "", "Codex: it is odd."]
    assert group_remarks(map(plain, [*lines, lines[0]])) == lines


def test_doctor_names_all_missing_entries_in_one_fault(project):
    declare({}), registry.install()
    declare({"Stop": [group("true")], "SessionStart": [group("true")]})
    (missing,) = [each.message for each in registry.doctor() if each.code == "not-installed"]
    assert missing.startswith("Claude Code and Codex: each of ")
    assert "`true` on Stop" in missing
    assert "`true` on SessionStart" in missing
