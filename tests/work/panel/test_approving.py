"""Approving a held call in the Action Panel, with the real runner."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hook_bridge_runner.approval import held_calls
from hook_bridge_work import Ledger
from support import declare, payload, run_runner
from watching import data, poll, send

ASKS = {"id": "deploy", "runs": "deploy", "verdict": "ask", "reason": "This ships."}


@pytest.fixture(autouse=True)
def policy(project):
    declare({}, agents=["codex"], hookBridge={"rules": [ASKS], "work": {"record": True}})


def call(command="deploy web"):
    """The code under which the call is held, or None if it may run."""
    sent = payload("PreToolUse", command)
    denial = run_runner("--root", ".", "--event", "PreToolUse", data=sent, harness="codex").denial
    return denial and re.search(r"approve (\w+)\Z", denial)[1]


def approved():
    return [each.code for each in held_calls.waiting() if each.is_approved]


def test_approving_needs_a_post_with_the_token_from_our_own_page(panel):
    code, address = call(), urlsplit(panel.url)
    path, token = f"/api/approve/{code}", address.query.removeprefix("token=")
    right = {"Authorization": f"Bearer {token}", "Origin": f"http://{address.netloc}"}
    foreign = f"panel.example:{address.port}"
    for wrong, status in [
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer "}, 401),
        ({"Authorization": f"Bearer {token[:-1]}"}, 401),
        ({"Origin": None}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": f"http://{foreign}"}, 403),
        ({"Origin": f"http://127.0.0.1:{address.port - 1}"}, 403),
        ({"Origin": f"https://{address.netloc}"}, 403),
        ({"Host": foreign}, 400),
        ({"Host": foreign, "Origin": f"http://{foreign}"}, 400),
        ({"method": "GET"}, 405),
        ({"method": "OPTIONS"}, 405),
    ]:
        given = {"method": "POST", **right, **wrong}
        answer = send(panel, path, **{name: value for name, value in given.items() if value})
        assert (answer.status, approved()) == (status, []), wrong
        assert "Access-Control-Allow-Origin" not in answer.headers
    assert send(panel, f"{path}?token={token}", "POST", Origin=right["Origin"]).status == 401
    assert send(panel, "/api/approve/a2bc3de", "POST", **right).status == 404
    assert approved() == []
    assert send(panel, path, "POST", **right).status == 204
    assert approved() == [code]


@pytest.mark.long
def test_approve_lets_that_call_through_once(page):
    first, second = call("cd web\ndeploy web"), call("deploy api")
    poll(page)
    held = page.locator("#held li")
    expect(held).to_contain_text(["deploy web", "deploy api"])
    assert held.first.locator(".whole").inner_text() == "cd web\ndeploy web"
    expect(held.first).to_contain_text("This ships.")
    expect(page).to_have_title(re.compile(r"^\(2\)"))

    held.first.get_by_role("button", name="Approve", exact=True).press("Enter")
    expect(held.first).to_contain_text("Tell the agent to make the call again.")
    expect(held.first.get_by_role("button", name="Approved")).to_be_focused()
    assert approved() == [first]
    assert (call("deploy api"), call("cd web\ndeploy web")) == (second, None)
    poll(page)
    expect(held).to_have_count(1)


def test_a_call_that_slides_under_the_pointer_is_not_approved(page):
    call("deploy web"), (second := call("deploy api"))
    poll(page)
    buttons = page.locator("#held button")
    expect(buttons).to_have_count(2)
    page.evaluate("() => { window.clock = 1e9; performance.now = () => clock }")
    with held_calls.editing() as calls:
        del calls[0]
    expect(buttons).to_have_count(1)
    buttons.click()
    expect(page.locator("#toast")).to_contain_text("The list has just moved")
    assert approved() == []
    page.evaluate("clock += 1000")
    buttons.click()
    expect(buttons).to_have_text("Approved")
    assert approved() == [second]


def test_a_call_can_be_approved_with_no_record_of_it(page, panel, monkeypatch):
    monkeypatch.setenv("HOOK_BRIDGE_RECORD", "0")
    code = call()
    assert [(each["code"], each["step"]) for each in data(panel)["held"]] == [(code, None)]
    with Ledger() as ledger:
        pass
    ledger.path.write_bytes(b"x" * 8192)
    expect(page.locator("#connection")).to_have_text("Not updating")
    expect(page.locator("#held")).to_contain_text("runs deploy in Codex, held by deploy")
    page.get_by_role("button", name="Approve", exact=True).press("Enter")
    expect(page.locator("#held button")).to_have_text("Approved")
    assert approved() == [code]


def test_the_card_says_what_it_cannot_show(page):
    token = "ghp_" + "a1B2" * 9
    call(f"deploy --token {token}")
    poll(page)
    expect(page.locator("#held")).to_contain_text("A part is masked or cut here.")
    assert token not in page.content()
