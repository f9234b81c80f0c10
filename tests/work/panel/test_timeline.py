"""Finding a step in the Action Panel, and reading it, in Chromium."""

import os
import re
import time
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from watching import SESSION, a_result, a_session, a_step, go, poll, save

OTHER = "2" * 32


def rows(page):
    return page.locator("#timeline summary .what")


def row(page, text):
    return page.locator("#timeline > li", has_text=text)


@pytest.mark.parametrize("width", [1440, 1180, 600])
def test_each_page_opens_at_its_top(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    save(*(a_step(f"echo {n}", started=1000 + n) for n in range(130)))
    poll(page)
    for name, first in (("Older", 79), ("Oldest", 49), ("Newer", 99), ("Newest", 129)):
        rows(page).last.scroll_into_view_if_needed()
        page.locator("#pages").get_by_role("button", name=name).click()
        expect(rows(page).first).to_have_text(f"echo {first}")
        expect(rows(page).first).to_be_in_viewport()
        expect(page.locator("#timeline-title")).to_be_focused()
    expect(page.locator("#pages").get_by_role("button", name="Newer")).to_be_disabled()


def test_one_search_is_one_entry_in_the_history(page):
    save(a_step("git push"), a_step("git pull"), a_step("ls"))
    entries, search = page.evaluate("history.length"), page.get_by_label("Search")
    for more, found in (("git", 2), (" pus", 1), ("x", 0)):
        search.press_sequentially(more)
        expect(page).to_have_url(re.compile(f"{more.strip()}$"))
        expect(rows(page)).to_have_count(found)
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(rows(page)).to_have_count(3)
    expect(search).to_have_value("")


def test_search_finds_what_a_user_would_paste(page):
    read = a_step(None, name="Read", kind="file_read", paths=[os.path.realpath("src/a.py")])
    steps = [a_step("git push"), read, a_step("cat Übersicht"), a_step("pwd", session=OTHER)]
    save(a_session(), a_session(id=OTHER, name="0199-native-id"), a_step("cd a\nmake"), *steps)
    cases = [
        ("git push ", "git push"),
        ("Read src/a.py", "Read src/a.py"),
        (OTHER, "pwd"),
        ("übersicht", "cat Übersicht"),
        (OTHER[:8], "pwd"),
        (read.id, "Read src/a.py"),
        ("0199-native-id", "pwd"),
        ("cd a ↵ make", "cd a ↵ make"),
    ]
    for text, found in cases:
        page.get_by_label("Search").fill(text)
        expect(rows(page)).to_have_text([found])


def test_a_denial_opens_in_its_session_and_leaves_no_filter_on(page):
    denied = a_step("git push", status="denied", hooks=[a_result()], started=1000)
    save(a_session(), denied, *(a_step() for _ in range(60)), a_step("pwd", session=OTHER))
    save(a_session(id=OTHER))
    go(page, text="pwd")
    for _ in range(2):  # also after the user has closed it
        page.locator("#denials .row").click()
        opened = page.locator("#timeline details[open] summary")
        expect(opened).to_contain_text("git push")
        expect(opened).to_be_focused()
        expect(opened).to_be_in_viewport()
        opened.click()
    expect(page.get_by_label("Status")).to_have_value("")
    page.locator("#sessions .row", has_text=OTHER[:8]).click()
    expect(rows(page)).to_have_text(["pwd"])


def test_clear_keeps_the_project_and_the_session(page):
    save(a_session(), a_step("ls"), a_step("pwd", session=OTHER))
    project = os.path.realpath(".")
    go(page, project=project, session=SESSION, status="denied", text="x", rule="r", since="1h")
    expect(page.locator("#timeline")).to_have_text("No step matches.")
    page.get_by_role("button", name="Clear").click()
    expect(rows(page)).to_have_text(["ls"])
    expect(page.get_by_label("Project", exact=True)).to_have_value(project)
    page.locator("#leave button").click()
    expect(rows(page)).to_have_text(["pwd", "ls"])


def test_every_session_can_be_reached_and_told_apart(page):
    ids = [f"{n:02}" * 16 for n in range(45)]
    save(*(a_session(id=each, started=n, heartbeat=n) for n, each in enumerate(ids, 1000)))
    save(a_step("npm test", session=ids[0], started=1), a_step("later", session=ids[0]))
    poll(page)
    listed, pages = page.locator("#sessions .id"), page.locator("#session-pages")
    for shown in (ids[:24:-1], ids[24:4:-1]):
        expect(listed).to_have_text([each[:8] for each in shown])
        pages.get_by_role("button", name="Older").click()
    expect(listed).to_have_text([each[:8] for each in ids[4::-1]])
    expect(page.locator("#sessions .row").last).to_contain_text("later")
    pages.get_by_role("button", name="Newer").click()
    expect(listed).to_have_count(20)


def test_a_row_tells_the_truth(page):
    earlier = datetime.now().replace(hour=9, minute=8, second=7) - timedelta(days=2)
    crash = a_result("defer", None, event="tool.after", error="KeyError: 'x'")
    save(
        a_step("old", started=earlier.timestamp()),
        a_step("crashed", hooks=[crash]),
        a_step("unreported", status="closed"),
        a_step("make", status="failed", exit_code=2),
        a_step("cd a\nrm b", exit_code=0),
        a_step("uv add x", original={"name": "Bash", "kind": "shell", "command": "pip install x"}),
    )
    poll(page)
    expect(row(page, "old").locator("time")).to_contain_text(re.compile(r"\w+ .*09:08:07"))
    expect(row(page, "unreported").locator(".badge")).to_have_text("unknown")
    expect(row(page, "make").locator("summary")).to_contain_text("exit 2")
    expect(row(page, "cd a ↵ rm b").locator("summary")).to_contain_text("exit 0")
    expect(row(page, "uv add x")).to_contain_text("Before the rewritepip install x")
    old, *others = (
        row(page, text).locator(".badge").evaluate("(badge) => getComputedStyle(badge).color")
        for text in ("09:08:07", "crashed", "unreported")
    )
    assert old not in others
    page.get_by_label("Hooks", exact=True).select_option("failed")
    expect(rows(page)).to_have_text(["crashed"])
    expect(row(page, "crashed").locator("summary")).to_contain_text("hook failed")


def test_since_narrows_the_timeline(page):
    save(a_step("old", started=time.time() - 2 * 86400), a_step("new"))
    for since, found in (("24h", ["new"]), ("7d", ["new", "old"])):
        page.get_by_label("Since").select_option(since)
        expect(rows(page)).to_have_text(found)


def test_copy_gives_the_text_as_it_was_recorded(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    step = a_step('echo "ü" \\\n\t<b>')
    save(step)
    go(page, step=step.id)
    for name, text in (("command", step.command), ("step id", step.id)):
        page.get_by_role("button", name=f"Copy the {name}").click()
        expect(page.locator("#toast")).to_have_text("Copied.")
        assert page.evaluate("navigator.clipboard.readText()") == text


def test_a_session_lists_the_files_that_it_changed(page):
    def changing(command, action, path, **fields):
        changes = [{"action": action, "path": os.path.realpath(path)}]
        return a_step(command, changes=changes, **fields)

    save(
        a_session(),
        changing("rm old.py", "delete", "old.py", status="closed"),
        changing(None, "edit", "src/a.py", name="Edit", kind="file_change"),
        changing("rm kept.py", "delete", "kept.py", status="denied"),
        changing("touch other.py", "write", "other.py", session=OTHER),
    )
    expect(page.locator("#files-card")).to_be_hidden()
    go(page, session=SESSION)
    files = page.locator("#files .row")
    expect(files).to_have_count(2)
    expect(files.filter(has_text="src/a.py")).to_have_text("src/a.pyedited")
    files.filter(has_text="deleted · by the shell · result unknown").click()
    expect(page.locator("#timeline details[open] summary")).to_contain_text("rm old.py")
