"""What real harnesses do reaches a panel that is already open."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from live.rig.common import Scenario
from live.rig.drive import drive
from live.steps import BARE, install, ok, shell
from support import cli, write_hook
from watching import chromium, data, running_panel

pytestmark = pytest.mark.live


@pytest.mark.parametrize("harness", ["claude-code", "codex"])
def test_a_denial_appears_with_its_hook_and_reason(project, home, harness):
    write_hook(
        "guard.py",
        "return deny('Not <b>that</b> file.') if 'guarded' in ctx.tool.command else defer()",
    )
    ok("init", "--agents", harness), ok("hooks", "add", "guard.py"), ok("install")
    with chromium() as browser, running_panel() as panel:
        page = browser.new_page()
        page.goto(panel.url)
        expect(page.locator("#denials")).to_have_text("No call has been denied.")

        calls = [shell("touch guarded"), shell("touch harmless")]
        result = drive(harness, Scenario(project, home, calls, env=BARE))

        assert (project / "harmless").exists(), result.stderr
        assert not (project / "guarded").exists()
        for text in ("touch guarded", "Not <b>that</b> file.", "guard.py", harness):
            expect(page.locator("#denials .row")).to_contain_text(text)
        expect(page.locator("#timeline .badge")).to_have_text(["complete", "denied"])
        expect(page.locator("#latency")).to_contain_text("guard.py")
    assert "Not <b>that</b> file." in cli("work", "list", "--status", "denied").stdout


@pytest.mark.parametrize("harness", ["codex"])
def test_approve_lets_codex_make_the_held_call(project, home, harness):
    rule = {"id": "marks", "runs": "touch", "verdict": "ask", "reason": "This leaves a mark."}
    install({}, harness, hookBridge={"rules": [rule], "work": {"record": True}})
    pressed = threading.Event()
    calls = [
        shell("touch marker"),
        {"kind": "wait", "until": pressed.is_set},
        shell("touch marker"),
    ]
    with chromium() as browser, running_panel() as panel, ThreadPoolExecutor() as pool:
        page = browser.new_page()
        page.goto(panel.url)
        run = pool.submit(drive, harness, Scenario(project, home, calls, env=BARE))
        try:
            expect(page.locator("#held .whole")).to_have_text("touch marker", timeout=120_000)
            assert not (project / "marker").exists()
            page.get_by_role("button", name="Approve", exact=True).press("Enter")
            expect(page.locator("#held button")).to_have_text("Approved")
        finally:
            pressed.set()
        assert run.result().code == 0
        assert (project / "marker").exists()
        [counts] = data(panel, view="rules")["view"]["stats"]["rules"]
    assert (counts["id"], counts["asked"], counts["approved"]) == ("marks", 1, 1)
