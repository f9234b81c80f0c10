"""The Action Panel: its server, and its page in Chromium."""

import http.client
import json
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hook_bridge_work import Ledger
from hook_bridge_work._generated.records import Note
from hook_bridge_work.panel.server import Panel
from hook_bridge_work.store import inbox
from support import BIN, cli
from watching import SESSION, a_result, a_session, a_step, chromium, running_panel, save


@pytest.fixture
def panel(project):
    with running_panel() as process:
        yield process


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, panel):
    """It must raise no error, break no rule of its CSP, load once, and ask only the panel."""
    page, faults, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Failed to load" in said.text or faults.append(said.text))
    page.on("request", lambda request: requests.append(request))
    page.goto(panel.url)
    yield page
    assert faults == []
    assert {urlsplit(each.url).netloc for each in requests} == {urlsplit(panel.url).netloc}
    assert sum(each.is_navigation_request() for each in requests) == 1
    page.close()


def get(panel, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(panel.url).netloc, timeout=60)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    answer.text = answer.read().decode()
    connection.close()
    return answer


def data(panel, query=""):
    return json.loads(get(panel, f"/api/view?{urlsplit(panel.url).query}&{query}").text)


def test_data_needs_the_token_and_our_own_host(panel):
    save(a_step("PRIVATE-command"))
    token, port = panel.url.partition("token=")[2], urlsplit(panel.url).port
    for path in ("/", "/api/view"):
        for query in ("", "?token=", f"?token={token[:-1]}", "?token=%C3%A9"):
            assert get(panel, path + query).status == 401
        for host in ("panel.example", f"localhost.example:{port}", ""):
            assert get(panel, f"{path}?token={token}", Host=host).status == 400
    answer = get(panel, "/api/view", Authorization=f"Bearer {token}", Host=f"localhost:{port}")
    assert "PRIVATE-command" in answer.text
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "must be a time" in data(panel, "before=soon")["error"]


def test_it_listens_on_loopback_with_a_new_token_each_time(panel):
    other = Panel()
    with other._socket:
        assert other._socket.getsockname()[0] == "127.0.0.1"
    assert urlsplit(other.url).query != urlsplit(panel.url).query
    taken = cli("panel", "--port", str(urlsplit(panel.url).port))
    assert taken.returncode == 1
    assert "cannot listen on port" in taken.stderr


def test_the_view(panel):
    timed = [a_step(hooks=[a_result("defer", None, seconds=n)]) for n in range(1, 101)]
    bare = a_session(id="1" * 32, harness="", status="active", ended=None)
    save(*timed, bare, a_session(status="active", ended=None))
    first = data(panel)
    view = first["view"]
    assert view["latency"] == [
        {"hook": "guard.py:check", "runs": 100, "errors": 0, "median": 50, "p95": 95}
    ]
    assert [each["id"] for each in view["active"]] == [bare.id]
    assert data(panel, "harness=codex")["view"]["active"] == []
    rest = data(panel, f"before={view['older']}")["view"]
    assert [each["id"] for each in view["steps"] + rest["steps"]] == [
        each.id for each in timed[::-1]
    ]
    assert rest["older"] is None
    assert data(panel, f"revision={first['revision']}")["view"] is None


def test_the_package_loads_no_server_and_no_exporter():
    code = "import sys, hook_bridge_work.record.observer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"starlette", "uvicorn", "opentelemetry"}.isdisjoint(loaded)


def test_a_long_command_stays_active_until_it_ends(page):
    expect(page.locator("#timeline")).to_contain_text("Nothing is recorded yet")
    command = [BIN / "hook-bridge", "work", "run", "--role", "QA", "--", "sh", "-c", "read line"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as run:
        row = page.locator("#timeline summary", has_text="read line")
        card = page.locator("#active .card", has=page.get_by_role("heading", name="QA"))
        expect(card).to_contain_text("read line")
        for _ in range(3):
            with page.expect_response("**/api/view*"):
                assert row.locator(".badge").inner_text() == "active"
        run.communicate(b"done\n")
    expect(row.locator(".badge")).to_have_text("complete")
    expect(page.locator("#active")).to_have_text("Nothing is running or waiting.")


def test_recorded_html_stays_text(page):
    html = "<img src=x onerror=\"document.title='RAN'\"><script>document.title='RAN'</script>"
    common = dict.fromkeys(("project", "harness", "name", "role", "error"), html)
    hooks = [a_result(reason=html, hook=html, event=html)]
    own = common | {"paths": [html], "work_class": html, "degradations": [html], "hooks": hooks}
    save(
        a_session(**common),
        a_step(html, status="waiting", ended=None, **own),
        a_step(f"{html}\u202e", status="denied", **own),
    )
    for place in ("active", "sessions", "timeline", "denials", "latency"):
        expect(page.locator(f"#{place}")).to_contain_text(html)
    expect(page.locator("#denials .what")).to_have_text(html + r"\u202e")
    assert page.locator("main img, main script").count() == 0
    assert "RAN" not in page.title()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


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

    press("Tab"), press("Enter")  # the link to its session
    expect(rows).to_have_text(["git push", "newer", "ls"])
    expect(page.locator("#subject")).to_have_text(f"Codex · {SESSION[:8]}")
    press("/"), page.keyboard.type("on main")
    expect(rows).to_have_text(["git push"])
    press("Tab"), press("ArrowDown")  # the status "active"
    expect(page.locator("#timeline")).to_have_text("No step matches.")
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Clear
        press(key)
    expect(rows).to_have_count(4)
    expect(page.get_by_label("Search")).to_have_value("")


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
    with running_panel("--port", str(urlsplit(panel.url).port)):
        expect(notice).to_contain_text("Open the new link")
