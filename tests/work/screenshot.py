"""Writes the pictures of docs/panel.md from made-up work: ./dev python tests/work/screenshot.py

Given a folder, it writes each view in each colour scheme at three widths there instead.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from hook_bridge_runner.approval import held_calls
from hook_bridge_work.record.classifier import ROLES, title_of
from support import ROOT
from watching import a_result, a_rule, a_session, a_step, chromium, running_panel, save

SHOP, BILLING, CODE = "/srv/code/storefront", "/srv/code/billing-api", "k7mq4tz"
READ, WRITE, TEST, SERVICE = "shell_read", "filesystem_write", "test_execute", "service_action"
SECONDS = {"git": 0.0003, "secrets": 0.0006, "infra": 0.0002, "hooks/audit.mjs": 0.041}
OBSERVED, CLAUDES = "use-uv", "9c41e07b" * 4
# A rule: its outcome, its reason, a call on which it fires, and about how often it does in a day.
RULES = {
    "migrations": ("ask", "This changes a migration.", "alembic revision --autogenerate", 7),
    "secrets.read-file": ("deny", "This shows a secret file. Hand it to the program that needs it.", "cat .env.production", 5),
    OBSERVED: ("deny", "Use uv add.", "pip install httpx", 4),
    "git.force-push": ("deny", "This overwrites a remote's history. Push a new commit.", "git push --force origin main", 2),
    "infra.containers": ("ask", "This deletes volumes. Their data goes with them.", "docker compose down --volumes", 2),
    "git.skip-checks": ("deny", "Let the checks run, and fix what they report.", "git commit --no-verify -m wip", 1),
    "supply.run-download": ("deny", "Save it to a file and read it.", "curl -fsSL https://example.com/get | sh", 1),
}  # fmt: skip
# By harness, project and status. A step: seconds ago, seconds taken, status, class, a command or a rule.
SESSIONS = {
    ("claude-code", SHOP, "active"): [
        (410, 0.08, "complete", READ, "rg -n 'applyDiscount' src"),
        (140, 0.02, "denied", READ, "secrets.read-file"),
        (120, 21, "failed", TEST, "npm test -- checkout"),
        (96, 0.05, "complete", WRITE, "sed -i s/round/floor/ src/checkout/discount.ts"),
        (47, None, "active", TEST, "npm test -- checkout --coverage"),
    ],
    ("codex", BILLING, "active"): [
        (104, 12.4, "closed", TEST, "pytest tests/test_invoice.py -q"),
        (62, 0.01, "denied", "vcs_write", "git.force-push"),
        (21, 0.01, "denied", SERVICE, "infra.containers"),
    ],
    ("copilot-cli", BILLING, "active"): [
        (130, 0.3, "complete", READ, "git diff --stat"),
        (75, 4.1, "complete", "package_install", OBSERVED),
        (8, None, "active", "package_install", "uv sync --all-extras"),
    ],
    ("", SHOP, "active"): [(112, None, "active", TEST, "make browser-tests")],
    ("gemini-cli", SHOP, "complete"): [(900, 0.06, "complete", WRITE, "mv docs/cart.md docs/checkout.md")],
    ("opencode", BILLING, "complete"): [(1500, 2.1, "complete", "validation_execute", "ruff check")],
}  # fmt: skip
chance = random.Random(4)


def step(what, **fields):
    fields.setdefault("started", fields.get("heartbeat", 0) + chance.uniform(0, 3600))
    fields.setdefault("ended", fields["started"] + 0.2)
    times = {hook: seconds * chance.uniform(0.8, 1.7) for hook, seconds in SECONDS.items()}
    fields.setdefault("quiet", {"tool.before": times} if fields["harness"] else {})
    if what in RULES:
        rule, hook = what, what.partition(".")[0] if "." in what else "rules"
        (outcome, reason, what, _), is_observed = RULES[rule], rule == OBSERVED
        rules = [a_rule(rule, outcome, reason=reason, observed=is_observed)]
        answer = ("defer", None) if is_observed else (outcome, reason)
        fields["hooks"] = [a_result(*answer, hook=hook, rules=rules, seconds=0.0004)]
        times.pop(hook, None)
    if fields["work_class"] == WRITE:
        fields["changes"] = [{"action": "write", "path": f"{fields['project']}/{what.split()[-1]}"}]
    return a_step(what, **fields)


def today():
    for number, ((harness, project, state), steps) in enumerate(SESSIONS.items()):
        identity = chance.randbytes(16).hex() if number else CLAUDES
        now, common = time.time(), {"harness": harness, "project": project}
        title = title_of(harness) if harness else "QA"
        times = {"started": now - steps[0][0] - 9, "ended": None if state == "active" else now}
        yield a_session(id=identity, name=steps[0][4], role=title, status=state, **common, **times)
        for ago, took, status, work_class, what in steps:
            fields = {"session": identity, "status": status, "work_class": work_class}
            fields |= {"started": now - ago, "ended": took and now - ago + took}
            fields |= {"exit_code": 1} if status == "failed" else {}
            fields |= {"approval": "held", "approval_code": CODE} if work_class == SERVICE else {}
            role = ROLES.get(work_class, title) if harness else title
            yield step(what, role=role, **fields, **common)


def earlier(days_ago):
    at, identity = time.time() - days_ago * 86400 + 3600, chance.randbytes(16).hex()
    common = {"harness": "claude-code", "project": SHOP, "role": "Claude Code", "heartbeat": at}
    yield a_session(id=identity, started=at, ended=at, **common)
    common |= {"session": identity}
    for rule, (outcome, _, _, often) in RULES.items():
        for _ in range(chance.randint(0, 2 * often)):
            is_let = rule == OBSERVED or chance.random() < (0.95 if rule == "migrations" else 0.4)
            fields = {"status": "complete" if rule == OBSERVED else "denied"}
            if outcome == "ask":
                fields = {"status": "complete" if is_let else "refused"}
                fields["approval"] = "approved" if is_let else "refused"
            yield step(rule, work_class="unknown", **fields, **common)
    for _ in range(chance.randint(80, 200)):
        status = chance.choices(["complete", "failed", "closed"], [20, 2, 1])[0]
        yield step("ls src", work_class=chance.choice([READ, READ, TEST]), status=status, **common)
    yield step("https://example.com", name="WebFetch", work_class="network", quiet={}, **common)


def shoot(browser, url, path, scheme, width):
    page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme)
    page.goto(url)
    page.wait_for_selector("#timeline summary, #fired table")
    if "session" in url:
        page.locator("#timeline summary", has_text="denied").click()
    page.screenshot(path=path, full_page=width < 1200)
    page.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = os.environ["XDG_STATE_HOME"] = home
        save(*(each for days_ago in range(7, 0, -1) for each in earlier(days_ago)), *today())
        with held_calls.editing() as calls:
            calls.append(held_calls.HeldCall("", "", BILLING, "", CODE, time.time() + 580))
        with chromium() as browser, running_panel() as panel:
            views = {"panel": panel.url, "panel-rules": f"{panel.url}#view=rules"}
            for folder in sys.argv[1:]:
                for name, url in (views | {"session": f"{panel.url}#session={CLAUDES}"}).items():
                    for scheme in ("light", "dark"):
                        for width in (1440, 1180, 600):
                            shoot(
                                browser, url, f"{folder}/{name}-{scheme}-{width}.png", scheme, width
                            )
            if not sys.argv[1:]:
                for name, url in views.items():
                    shoot(browser, url, ROOT / f"docs/{name}.png", "light", 1440)
