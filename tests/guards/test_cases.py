"""Each guard's cases. One test runs many, since a test's fixtures cost more than a case."""

import pytest

from guards.guard_cases import CASES, cases_of, stopped_by
from hook_bridge_guards import DEFAULT, load

GUARDS = sorted({*DEFAULT, *(each.stem for each in CASES.glob("*.jsonl"))})
pytestmark = pytest.mark.parametrize("guard", GUARDS)


def expecting(guard, outcome):
    return [case for case in cases_of(guard) if case.get("expect") == outcome]


def test_each_harmful_case_is_stopped_once_by_its_rule(guard):
    missed = [
        f"{case['rule']}: {case['command']} -> {found}"
        for case in expecting(guard, "stop")
        if (found := stopped_by(case["command"], guard)).count(case["rule"]) != 1
    ]
    assert not missed, "\n".join(missed)


def test_each_look_alike_passes_every_default_guard(guard):
    stopped = [
        f"{case['command']} -> {found}"
        for case in expecting(guard, "pass")
        if (found := stopped_by(case["command"], *{guard, *DEFAULT}))
    ]
    assert not stopped, "\n".join(stopped)


def test_each_rule_has_cases_that_stop_and_cases_that_pass(guard):
    rules, cases = load(guard).rules, cases_of(guard)
    assert {case["rule"] for case in cases} <= {rule.id for rule in rules}
    assert all("tested_in" in case or case["expect"] in ("stop", "pass") for case in cases)
    for rule in (each for each in rules if each.verdict in ("deny", "ask")):
        own = [case for case in cases if case["rule"] == rule.id]
        files = [CASES.with_name(case["tested_in"]) for case in own if "tested_in" in case]
        assert all(rule.id in file.read_text() for file in files), rule.id
        assert files or {case["expect"] for case in own} == {"stop", "pass"}, rule.id
