"""Writes docs/panel.png from made-up work: ./dev python tests/work/screenshot.py

Given a folder, it writes each colour scheme at three widths there instead.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from hook_bridge_work.record.classifier import ROLES, title_of
from support import ROOT
from watching import a_result, a_session, a_step, chromium, running_panel, save

SHOP, BILLING = "/srv/code/storefront", "/srv/code/billing-api"
GUARD, SECRETS, AUDIT = "hooks/git.py:guard", "hooks/secrets.py:check", "hooks/audit.mjs"
READ, WRITE, TEST = "shell_read", "filesystem_write", "test_execute"
# By harness, project and status. A step: seconds ago, seconds taken, status, class, what, objection.
SESSIONS = {
    ("claude-code", SHOP, "active"): [
        (410, 0.08, "complete", READ, "rg -n 'applyDiscount' src"),
        (380, 0.02, "denied", READ, "cat .env.production", SECRETS, "Secrets stay out of the agent's context. Read .env.example."),
        (240, 31, "failed", TEST, "npm test -- checkout"),
        (96, 0.05, "complete", WRITE, "Edit src/checkout/discount.ts"),
        (84, 6.2, "complete", "validation_execute", "npx tsc --noEmit"),
        (47, None, "active", TEST, "npm test -- checkout --coverage"),
    ],
    ("codex", BILLING, "active"): [
        (300, 0.04, "complete", WRITE, "apply_patch billing/invoice.py"),
        (150, 12.4, "complete", TEST, "pytest tests/test_invoice.py -q"),
        (62, 0.01, "denied", "vcs_write", "git push --force origin main", GUARD, "Force-pushing to main is not allowed. Open a pull request."),
        (8, None, "active", "package_install", "uv sync --all-extras"),
    ],
    ("copilot-cli", BILLING, "active"): [
        (130, 0.3, "complete", READ, "git diff --stat"),
        (21, None, "waiting", "service_action", "docker compose restart db", GUARD, "This drops open connections."),
    ],
    ("", SHOP, "active"): [(112, None, "active", TEST, "make browser-tests")],
    ("gemini-cli", SHOP, "complete"): [(900, 0.06, "complete", WRITE, "write_file docs/checkout.md")],
    ("opencode", BILLING, "complete"): [(1500, 2.1, "complete", "validation_execute", "ruff check")],
}  # fmt: skip


def made_up():
    now = time.time()
    for number, ((harness, project, state), steps) in enumerate(SESSIONS.items()):
        identity, common = os.urandom(16).hex(), {"harness": harness, "project": project}
        title = title_of(harness) if harness else "QA"
        times = {"started": now - steps[0][0] - 9, "ended": None if state == "active" else now}
        yield a_session(id=identity, name=steps[0][4], role=title, status=state, **common, **times)
        for ago, took, status, work_class, what, *objection in steps:
            hooks = [
                a_result("defer", None, hook=hook, seconds=seconds * (1 + (ago + number) % 7 / 9))
                for hook, seconds in {GUARD: 0.0021, SECRETS: 0.0012, AUDIT: 0.041}.items()
                if harness and hook not in objection
            ]
            if objection:
                outcome = "ask" if status == "waiting" else "deny"
                hooks.append(a_result(outcome, objection[1], hook=objection[0]))
            fields = {"session": identity, "status": status, "work_class": work_class}
            fields |= {"started": now - ago, "ended": took and now - ago + took, "hooks": hooks}
            role = ROLES.get(work_class, title) if harness else title
            yield a_step(what, role=role, **fields, **common)


def shoot(browser, url, path, scheme, width):
    page = browser.new_page(viewport={"width": width, "height": 860}, color_scheme=scheme)
    page.goto(url)
    page.wait_for_selector("#timeline summary")
    page.screenshot(path=path, full_page=width < 1200)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = os.environ["XDG_STATE_HOME"] = home
        save(*made_up())
        with chromium() as browser, running_panel() as panel:
            for folder in sys.argv[1:]:
                for scheme in ("light", "dark"):
                    for width in (1400, 900, 390):
                        shoot(browser, panel.url, f"{folder}/{scheme}-{width}.png", scheme, width)
            if not sys.argv[1:]:
                shoot(browser, panel.url, ROOT / "docs/panel.png", "light", 1400)
