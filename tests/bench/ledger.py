"""Reading a ledger of a million steps: medians of five. Exits 1 if a target is missed.

An argument names a folder in which the made-up ledger is kept for the next run. STEPS in the
environment gives another size.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from hook_bridge_work import Change, HookResult, Ledger, RuleResult, Session, Step
from hook_bridge_work._generated.records import Note
from hook_bridge_work.record.classifier import ROLES, title_of
from hook_bridge_work.store import inbox

STEPS, TARGET = int(os.environ.get("STEPS", 1_000_000)), 0.2
START, DAY = 1_700_000_000, 86400
PACE = 10 * DAY / STEPS
"""The steps span ten days, so a week has most of them."""
WEEK = (START // DAY + 3) * DAY + 1.5
"""The worst start: nearly a quarter of an hour is read by steps, and a day by quarters."""
GUARDS = ["git", "files", "secrets", "data", "infra", "supply", "system", "hooks"]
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
    "An old page": {"before": START + 1000},
    "A rule": {"rule": "git.rule-1"},
    "Ran with no hook": {"no_hook": True},
    "Common text": {"text": "pytest"},
    "Common text, and a status": {"text": "pytest", "status": "complete"},
    "Rare text": {"text": "needle"},
    "Rare text of common words": {"text": "git add src/module_99720.py"},
    "Rare text of two letters": {"text": "dl"},
    "Rare text, in a project": {"text": "needle", "project": PROJECTS[0]},
    "Rare text, and a status": {"text": "needle", "status": "complete"},
}


def made_up_step(chance, count, common):
    """Eight guards judge nine steps in ten. A rule fires on one in twenty."""
    at, status, kind = START + count * PACE, chance.choice(STATUSES), chance.choice(CLASSES)
    path = f"src/module_{count % 9973}.py"
    step = Step(
        id=chance.randbytes(8).hex(),
        name="Bash",
        kind="shell",
        command=f"{chance.choice(['rg -n', 'pytest -q', 'git add'])} {path}",
        cwd=common["project"],
        status=status,
        work_class=kind,
        role=ROLES.get(kind, title_of(common["harness"])),
        started=at,
        heartbeat=at,
        ended=at + 0.5,
        call_id=chance.randbytes(8).hex(),
        heard=["tool.before 1a2b3c4d", "tool.after 5e6f7a8b"],
        **common,
    )
    if kind == "filesystem_write":
        step.changes = [Change(action="write", path=f"{step.project}/{path}")]
    if count % 10:
        step.quiet = {"tool.before": {each: chance.randint(20, 900) / 1e6 for each in GUARDS}}
    if status == "denied" or chance.random() < 0.03:
        guard, outcome = chance.choice(GUARDS), "deny" if status == "denied" else "ask"
        rules = [RuleResult(id=f"{guard}.rule-{chance.randrange(5)}", outcome=outcome)]
        said = {"outcome": outcome, "reason": "Not on main.", "rules": rules}
        step.hooks = [HookResult(hook=guard, event="tool.before", seconds=0.001, **said)]
        step.approval = "approved" if outcome == "ask" else None
    return step.model_copy(update=RARE | {"command": "cat needle"}) if count == 1 else step


def made_up():
    """Sessions of 1 to 100 steps, and a few of 50,000, each after its steps."""
    chance, count, number = random.Random(0), 0, 0
    while count < STEPS:
        number += 1
        size = min(STEPS - count, 50_000 if number % 4000 == 1 else chance.randint(1, 100))
        identity = LONG if number == 1 else chance.randbytes(16).hex()
        common = {"project": chance.choice(PROJECTS), "harness": chance.choice(HARNESSES)}
        for each in range(count + 1, count + size + 1):
            yield made_up_step(chance, each, common | {"session": identity})
        started, count = START + count * PACE, count + size
        times = {"started": started} | dict.fromkeys(("heartbeat", "ended"), START + count * PACE)
        yield Session(id=identity, name=identity[::-1], status="complete", **common, **times)


def fill(ledger):
    ledger.database.connection.execute("PRAGMA cache_size = -500000")
    records = made_up()
    while batch := list(islice(records, 50_000)):
        with ledger.database.writing():
            for each in batch:
                ledger.database.save(each)


def filing():
    """The seconds for each note, where 64 are filed at once, as when the inbox has grown long."""
    chance, seconds = random.Random(), []
    session = Session(id=chance.randbytes(16).hex(), project="/filed", name="s", started=START)
    session.harness, session.status = "codex", "complete"
    for _ in range(5):
        for count in range(2, 66):
            common = {"project": "/filed", "harness": "codex", "session": session.id}
            step = made_up_step(chance, count, common)
            inbox.drop(Note(event="tool.before", session=session, step=step))
        started = time.perf_counter()
        with Ledger() as ledger:
            ledger.file_inbox()
        seconds.append((time.perf_counter() - started) / 64)
    return statistics.median(seconds)


def stats(scope):
    """What `work stats` does between parsing and printing."""
    with Ledger() as ledger:
        return ledger.refresh().stats(**scope), ledger.latency(**scope)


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
        missed |= name in ("None", "Project", "Rare text") and max(seconds) >= TARGET
    print("\n| `work stats` | Steps | Time |\n|---|---|---|")
    for name, scope in {
        "A week of all projects": {"since": WEEK},
        "A week of one project": {"since": WEEK, "project": PROJECTS[0]},
        "All time": {},
    }.items():
        seconds = median(stats, scope)
        print(f"| {name} | {stats(scope)[0].steps:,} | {seconds * 1000:.0f} ms |", flush=True)
        missed |= seconds >= TARGET
    print(f"\nFiling a note: {filing() * 1000:.2f} ms")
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
