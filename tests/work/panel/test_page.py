"""The Action Panel's page in Chromium: staying live, staying safe, and the keyboard."""

import signal
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hook_bridge_work import Ledger
from hook_bridge_work._generated.records import Note
from hook_bridge_work.store import inbox
from support import BIN
from watching import SESSION, a_result, a_rule, a_session, a_step, go, poll, running_panel, save


def test_a_long_command_stays_active_until_it_ends(page):
    expect(page.locator("#timeline")).to_contain_text("Nothing is recorded yet")
    command = [BIN / "hook-bridge", "work", "run", "--role", "QA", "--", "sh", "-c", "read line"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as run:
        row = page.locator("#timeline summary", has_text="read line")
        card = page.locator("#active .card", has=page.get_by_role("heading", name="QA"))
        expect(card).to_contain_text("read line")
        for _ in range(3):
            with page.expect_response("**/api/view*"):
                poll(page)
                assert row.locator(".badge").inner_text() == "active"
        run.communicate(b"done\n")
    expect(row.locator(".badge")).to_have_text("complete")
    expect(page.locator("#active")).to_have_text("Nothing is running or waiting.")


def test_recorded_html_stays_text(page):
    html = "<img src=x onerror=\"document.title='RAN'\"><script>document.title='RAN'</script>"
    common = dict.fromkeys(("project", "harness", "name", "role", "error"), html)
    rules = [a_rule(html), a_rule(html, observed=True)]
    hooks = [a_result(reason=html, hook=html, event=html, rules=rules)]
    own = common | {"paths": [html], "work_class": html, "degradations": [html], "hooks": hooks}
    own |= {"changes": [{"action": "write", "path": html}]}
    save(
        a_session(**common),
        a_step(html, status="waiting", ended=None, **own),
        a_step(f"{html}\u202e", status="denied", **own),
    )
    save(a_step(html, **own))
    go(page, session=SESSION)
    for place in ("active", "sessions", "timeline", "denials", "latency", "files"):
        expect(page.locator(f"#{place}")).to_contain_text(html)
    expect(page.locator("#denials .what")).to_have_text(html + r"\u202e")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    go(page, view="rules")
    for place in ("legend", "fired", "observed", "kinds"):
        expect(page.locator(f"#{place}")).to_contain_text(html)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("main img, main script").count() == 0
    assert "RAN" not in page.title()


def test_the_keyboard_does_it_all_and_focus_survives_updates(page):
    denied = a_step("git push", status="denied", hooks=[a_result()])
    save(a_session(role="Codex"), denied, a_step("ls"), a_step("elsewhere", session="2" * 32))
    rows, press = page.locator("#timeline summary .what"), page.keyboard.press
    expect(rows).to_have_text(["elsewhere", "ls", "git push"])
    for key in ("Tab", "Enter", "End", "Enter"):
        press(key)
    expect(page.locator("#timeline details[open]")).to_contain_text(
        "guard.py:check on tool.before: deny"
    )

    save(a_step("newer"), denied.model_copy(update={"started": denied.started + 3600}))
    expect(rows).to_have_text(["git push", "newer", "elsewhere", "ls"])
    expect(page.locator("#timeline details[open] summary")).to_be_focused()

    for key in ("Tab", "Tab", "Enter"):  # past Copy, to the link to its session
        press(key)
    expect(rows).to_have_text(["git push", "newer", "ls"])
    expect(page.locator("#subject")).to_have_text(f"Codex · {SESSION[:8]} · 2 complete, 1 denied")
    press("/"), page.keyboard.type("on main")
    expect(rows).to_have_text(["git push"])
    press("Tab"), press("ArrowDown")  # the status "active"
    expect(page.locator("#timeline")).to_have_text("No step matches.")
    for key in ["Tab"] * 6 + ["Enter"]:  # Clear
        press(key)
    expect(rows).to_have_count(3)
    expect(page.get_by_label("Search")).to_have_value("")


@pytest.mark.long
def test_it_says_when_it_is_behind_or_cut_off(page, panel):
    state, notice = page.locator("#connection"), page.get_by_role("alert")
    expect(state).to_have_text("Live")
    with Ledger() as ledger, ledger.database.writing():
        inbox.drop(Note(event="work", session=a_session(), step=a_step("late")))
        expect(notice).to_contain_text("database is locked")
    expect(page.locator("#timeline")).to_contain_text("late")
    expect(notice).to_be_hidden()

    ledger.path.write_bytes(b"x" * 8192)
    expect(state).to_have_text("Not updating")
    expect(notice).to_contain_text("cannot be used")

    panel.send_signal(signal.SIGINT)
    assert panel.wait(60) == 0
    expect(state).to_have_text("Disconnected")
    expect(page.locator("#timeline")).to_contain_text("late")
    expect(notice).to_contain_text("If it was restarted, open the new link")
    expect(notice).not_to_contain_text("Trying again")
    with running_panel("--port", str(urlsplit(panel.url).port)):
        page.get_by_role("button", name="Try again").click()
        expect(notice).to_contain_text("The panel was restarted")


@pytest.mark.parametrize("width", [1440, 1180, 600])
def test_the_lists_stay_put_as_work_starts(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    expect(page.locator("#active")).to_have_text("Nothing is running or waiting.")
    top = page.locator("#sessions-card").bounding_box()["y"]
    save(*(a_step(role=f"Role {n % 7}", status="active", ended=None) for n in range(30)))
    poll(page)
    expect(page.locator("#active .row")).to_have_count(30)
    assert page.locator("#sessions-card").bounding_box()["y"] == top
    assert page.evaluate("document.documentElement.scrollWidth") <= width
