"""What the tests of the ledger's views share: records, the panel's command and a browser."""

import http.client
import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from hook_bridge_work import HookResult, Ledger, Session, Step
from hook_bridge_work._generated.records import RuleResult
from hook_bridge_work.store import inbox
from support import BIN, need

SESSION = "5e" * 16
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def a_session(**fields):
    return Session(**_common(SESSION, "s") | fields)


def a_step(command="ls", **fields):
    own = {"session": SESSION, "kind": "shell", "command": command}
    return Step(**_common(os.urandom(8).hex(), "Bash") | own | fields)


def _common(identity, name):
    now = time.time()
    fields = {"id": identity, "name": name, "project": inbox.project_name("."), "harness": "codex"}
    return fields | {"status": "complete", "started": now, "heartbeat": now, "ended": now}


def a_result(outcome="deny", reason="Not on main.", **fields):
    common = {"hook": "guard.py:check", "event": "tool.before", "seconds": 0.004}
    return HookResult(outcome=outcome, reason=reason, **common | fields)


def a_rule(name, outcome="deny", **fields):
    return RuleResult(id=name, outcome=outcome, **fields)


def save(*records):
    with Ledger() as ledger, ledger.database.writing():
        for each in records:
            ledger.database.save(each)


@contextmanager
def running_panel(*arguments, folder=BIN):
    """The real command's process, with the link that it printed as `url`."""
    command = [folder / "hook-bridge", "panel", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.url = process.stdout.readline().strip()
            yield process
        finally:
            process.terminate()


def send(panel, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(panel.url).netloc, timeout=60)
    connection.request(method, path, headers=headers)
    answer = connection.getresponse()
    answer.text = answer.read().decode()
    connection.close()
    return answer


def data(panel, **choices):
    path = f"/api/view?{urlsplit(panel.url).query}&{urlencode(choices)}"
    return json.loads(send(panel, path).text)


def poll(page):
    """Spare the test the second until the page would ask by itself."""
    page.evaluate("dispatchEvent(new Event('stale'))")


def go(page, **choices):
    """Edit the page's address, as a user can."""
    page.evaluate("(fragment) => { location.hash = fragment }", urlencode(choices))


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = need("chromium")
    expect.set_options(timeout=20_000)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        env = {"PATH": os.environ["PATH"], "HOME": home}
        browser = playwright.chromium.launch(executable_path=path, args=QUIET, env=env)
        try:
            yield browser
        finally:
            browser.close()
