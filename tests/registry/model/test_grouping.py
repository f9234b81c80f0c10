"""A warning that concerns several hooks or harnesses is said once."""

import shutil

import hook_bridge_registry as registry
from hook_bridge_registry.model.grouping import group_remarks
from hook_bridge_registry.model.remarks import plain
from hook_bridge_runner.harnesses import ADAPTERS
from runner.harnesses.recorded.expect import facts
from support import ROOT, declare, group, titles

GUARDS = ["guard.py", "protect_hooks.py"]


def test_two_stock_guards_on_all_harnesses_give_one_warning(project):
    registry.init(agents=list(ADAPTERS))
    for name in GUARDS:
        registry.add_hook(shutil.copy(ROOT / "examples" / name, name))
    plan = registry.install()
    warnings = plan.warnings
    (line,) = [each.message for each in registry.doctor() if each.code == "dropped"]
    cannot_ask = [harness for harness, can_ask in facts("can_ask").items() if not can_ask]
    assert (len(warnings), plan.grouped_warnings) == (len(GUARDS) * len(cannot_ask), [line])
    assert line.startswith(f"{titles(cannot_ask)}: `ask` in each of ")
    assert [line.count(f"`{name}`") for name in GUARDS] == [1, 1]
    assert all(each.rpartition("becomes deny: ")[2] in line for each in warnings)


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
