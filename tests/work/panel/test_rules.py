"""The Action Panel's view of rules over time, in Chromium."""

import re
import time

from playwright.sync_api import expect

from watching import a_result, a_rule, a_step, go, save

DAY = 86400


def fired(rule, outcome="deny", *, days_ago=0, observed=False, **fields):
    rules = [a_rule(rule, outcome, observed=observed)]
    hooks = [a_result("defer" if observed else outcome, rules=rules)]
    status = "denied" if outcome == "deny" and not observed else "complete"
    started = time.time() - days_ago * DAY
    return a_step(f"{rule} call", hooks=hooks, status=status, started=started, **fields)


def test_it_shows_which_rules_fire_and_when(page):
    save(*(fired("git.force-push", days_ago=n) for n in (0, 2, 2, 2, 20)), fired("use-uv"))
    save(a_step("only deferred", hooks=[a_result("defer", None, hook="use-uv")]))
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#fired tbody th")).to_have_text(["git.force-push", "use-uv"])
    cells = page.locator("#fired tbody tr").first.locator("td")
    expect(cells).to_have_text(["", "4", "4", *"\N{EN DASH}" * 4])
    today = page.get_by_role("img", name=re.compile("git.force-push 1, use-uv 1$"))
    before = page.get_by_role("img", name=re.compile("git.force-push 3$"))
    low, high = (each.locator("i").first.bounding_box() for each in (today, before))
    assert round(high["height"] / low["height"], 1) == 3
    assert high["x"] < low["x"]

    page.get_by_label("Period").select_option("30d")
    expect(cells.nth(1)).to_have_text("5")
    page.locator("#fired").get_by_role("button", name="use-uv").press("Enter")
    expect(page.locator("#timeline summary .what")).to_have_text(["use-uv call"])
    expect(page.get_by_label("Rule", exact=True)).to_have_value("use-uv")
    expect(page.locator("[name=rule] option")).to_have_text(
        ["Any rule", "git.force-push", "guard.py:check", "use-uv"]
    )
    page.go_back()
    expect(page.locator("#chart")).to_be_visible()


def test_rare_rules_share_one_colour(page):
    save(*(fired(f"rule-{n}") for n in range(8) for _ in range(n + 1)))
    go(page, view="rules")
    names = [f"rule-{n}" for n in (7, 6, 5, 4, 3)]
    expect(page.locator("#legend li")).to_have_text([*names, "3 others"])
    expect(page.get_by_role("img", name=re.compile("3 others 6$"))).to_be_visible()


def test_it_answers_a_leads_questions(page):
    save(
        *(fired("noisy", "ask", approval="approved") for _ in range(5)),
        *(fired("useful", "ask", approval="refused") for _ in range(5)),
        *(fired("on-trial", observed=True) for _ in range(2)),
        a_step("unwatched"),
        a_step("watched", status="closed", quiet={"tool.before": {"guard.py": 0.001}}),
    )
    go(page, view="rules")
    expect(page.locator("#alarms .row")).to_have_text([re.compile("noisy5 of 5 approved")])
    expect(page.locator("#observed .row")).to_contain_text(
        ["on-trialwould deny 2", "on-trial call", "on-trial call"]
    )
    for tile, found in (("1 ran with no hook", "unwatched"), ("1 result unknown", "watched")):
        page.get_by_role("button", name=tile).click()
        expect(page.locator("#timeline summary .what")).to_have_text([found])
        page.go_back()
    page.locator("#observed .row").last.click()
    expect(page.locator("#timeline details[open]")).to_contain_text("Observed: would deny")
