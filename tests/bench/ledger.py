"""Reading a ledger of a million steps: medians of five. Exits 1 if a target is missed.

An argument names a folder in which the made-up ledger is kept for the next run.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from hook_bridge_work import Ledger, Session, Step
from hook_bridge_work.record.classifier import ROLES, title_of

STEPS, TARGET = 1_000_000, 0.2
COMMAND = Path(sys.executable).parent / "hook-bridge"
PROJECTS = [f"/home/dev/code/project-{number}" for number in range(12)]
HARNESSES = ["claude-code", "codex", "gemini-cli", "copilot-cli", "opencode", "qwen-code"]
CLASSES = ["shell_read"] * 8 + ["network", "unknown", *ROLES]
STATUSES = ["complete"] * 90 + ["failed"] * 6 + ["closed"] * 2 + ["denied"] * 2
LONG = f"{1:032x}"
# The oldest step alone has these.
RARE = {
    "project": "/rare",
    "harness": "cursor",
    "role": "QA",
    "work_class": "qa",
    "status": "stale",
}
FILTERS = {
    "None": {},
    "Project": {"project": PROJECTS[0]},
    "Status": {"status": "complete"},
    "Harness": {"harness": "codex"},
    "Role": {"role": "Developer"},
    "Class": {"work_class": "test_execute"},
    **{f"Rare {name}": {name: value} for name, value in RARE.items()},
    "Common values that never meet": {"harness": "codex", "role": "Claude Code"},
    "A session of 50,000 steps": {"session": LONG},
    "That session, and a status it lacks": {"session": LONG, "status": "waiting"},
    "An old page": {"before": 1_700_001_000},
    "Common text": {"text": "pytest"},
    "Common text, and a status": {"text": "pytest", "status": "complete"},
    "Rare text": {"text": "needle"},
    "Rare text, in a project": {"text": "needle", "project": PROJECTS[0]},
    "Rare text, and a status": {"text": "needle", "status": "complete"},
}


def made_up():
    """Rows for both tables: sessions of 1 to 100 steps, and four of 50,000."""
    chance, count, number = random.Random(0), 0, 0
    blank = {"id": "", "project": "", "name": "Bash", "started": 0.0, "status": "complete"}
    session, step = (
        Session(**blank).model_dump(),
        Step(session="", kind="shell", **blank).model_dump(),
    )
    step |= {
        "paths": "[]",
        "degradations": "[]",
        "heard": '["tool.before 1a2b3c4d", "tool.after 5e6f7a8b"]',
    }
    while count < STEPS:
        number += 1
        size = min(STEPS - count, 50_000 if number % 4000 == 1 else chance.randint(1, 100))
        identity = LONG if number == 1 else chance.randbytes(16).hex()
        common = {"project": chance.choice(PROJECTS), "harness": chance.choice(HARNESSES)}
        title, rows = title_of(common["harness"]), []
        for count in range(count + 1, count + size + 1):  # noqa: B020
            at, status, kind = (
                1_700_000_000 + count,
                chance.choice(STATUSES),
                chance.choice(CLASSES),
            )
            is_denied = status == "denied"
            hook = {
                "hook": "hooks/guard.py:check",
                "event": "tool.before",
                "outcome": "deny" if is_denied else "defer",
            }
            hook |= {
                "reason": "Not on main." if is_denied else None,
                "seconds": round(chance.random() / 100, 6),
                "error": None,
            }
            own = {
                "id": chance.randbytes(8).hex(),
                "session": identity,
                "status": status,
                "work_class": kind,
            }
            own |= {
                "started": at,
                "heartbeat": at,
                "ended": at + 0.5,
                "revision": count + number - 1,
            }
            own |= {
                "command": f"{chance.choice(['rg -n', 'pytest -q', 'git add'])} src/module_{count % 9973}.py"
            }
            own |= {"role": ROLES.get(kind, title), "hooks": json.dumps([hook])}
            rows.append(
                step | common | own | (RARE | {"command": "cat needle"} if count == 1 else {})
            )
        times = {
            "started": rows[0]["started"],
            "heartbeat": at,
            "ended": at,
            "revision": count + number,
        }
        yield "sessions", [session | common | times | {"id": identity, "role": title}]
        yield "steps", rows


def fill(ledger):
    ledger.database.connection.execute("PRAGMA cache_size = -500000")
    with ledger.database.writing():
        for table, rows in made_up():
            insert = f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})"
            ledger.database.connection.executemany(insert, rows)
        ledger.database.set_counter("revision", 2 * STEPS)


def median(action, *arguments):
    seconds = []
    for _ in range(5):
        started = time.perf_counter()
        action(*arguments)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def query(filters):
    """What `work list` does between parsing and printing."""
    with Ledger() as ledger:
        return ledger.refresh().steps(limit=50, **filters)


def fetch(url):
    with build_opener(ProxyHandler({})).open(url) as answer:
        return answer.read()


def in_browser(url):
    """By the page's own clock, which starts with the navigation. Each tab has an empty cache."""
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from watching import chromium

    watch = """new MutationObserver(() => {
        if (document.querySelector("#timeline summary")) window.shown ??= performance.now();
    }).observe(document, {childList: true, subtree: true})"""
    times = []
    with chromium() as browser:
        for _ in range(5):
            page = browser.new_page()
            page.add_init_script(watch)
            time.sleep(1)
            page.goto(url)
            time.sleep(1)
            times.append(page.evaluate("window.shown"))
            page.close()
    return statistics.median(times)


def measure(url):
    missed = False
    fetch(url)  # the server is up
    print("| Filter | `work list`'s query | The panel's view, over HTTP |\n|---|---|---|")
    for name, filters in FILTERS.items():
        view = f"{url.replace('/?', '/api/view?')}&{urlencode(filters)}"
        seconds = [median(query, filters), median(fetch, view)]
        print(f"| {name} |", *(f"{each * 1000:.0f} ms |" for each in seconds), flush=True)
        missed |= name in ("None", "Project") and max(seconds) >= TARGET
    whole = median(subprocess.check_output, [COMMAND, "work", "list", "--all"])
    print(f"\n`work list --all` as a whole process: {whole * 1000:.0f} ms")
    print(f"The first view in Chromium, up to its first row: {in_browser(url):.0f} ms")
    return missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = os.environ["XDG_STATE_HOME"] = os.path.abspath(
            (sys.argv[1:] or [folder])[0]
        )
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        with Ledger() as ledger:
            if not ledger.revision:
                fill(ledger)
        print(f"{STEPS:,} steps in {ledger.path.stat().st_size / 1e6:.0f} MB\n")
        with subprocess.Popen(
            [COMMAND, "panel"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as panel:
            try:
                sys.exit(measure(panel.stdout.readline().strip()))
            finally:
                panel.terminate()
