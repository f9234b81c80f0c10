"""The totals, marks and text index agree with a plain pass over the steps, as those change."""

import random
import time
from collections import Counter

import pytest

from hook_bridge_work import Change, Ledger, RuleResult
from hook_bridge_work._generated.records import Note
from hook_bridge_work.store import filing, journal, queries, search
from watching import SESSION, a_result, a_session, a_step, save

pytestmark = pytest.mark.usefixtures("project")
START = 1_800_000_000


def ruled(rule, outcome="deny", observed=False, **fields):
    rules = [RuleResult(id=rule, outcome=outcome, observed=observed)]
    result = a_result("defer" if observed else outcome, hook=rule.partition(".")[0], rules=rules)
    return a_step(hooks=[result], **fields)


@pytest.fixture
def in_kathmandu(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NPT-5:45")
        time.tzset()
        yield
    time.tzset()


def test_stats_agree_with_a_plain_pass_after_changes_and_a_prune(in_kathmandu):
    chance = random.Random(0)

    def some(**fields):
        at = START + chance.random() * 4 * 86400
        status, project = chance.choice(["denied", "failed"]), chance.choice(["/a", "/b"])
        rule = chance.choice(["git.force", "git.reset", "files.rm"])
        return ruled(rule, status=status, project=project, started=at, ended=at, **fields)

    steps = [some() for _ in range(600)]
    save(*steps)
    steps[:200] = [some(id=each.id) for each in steps[:200]]
    save(*steps[:200])
    with Ledger() as ledger:
        ledger.prune(START + 40_000)
        for since in (0, START + 50_123.5, START + 86400 * 2 + 7, START + 86400 * 9):
            for project in (None, "/a"):
                left = [e for e in steps if e.started >= max(since, START + 40_000)]
                left = [e for e in left if project in (None, e.project)]
                found = ledger.stats(since=since, project=project)
                assert found.statuses == Counter(e.status for e in left)
                assert found.projects == Counter(e.project for e in left)
                days = (time.strftime("%Y-%m-%d", time.localtime(e.started)) for e in left)
                assert found.days == Counter(days)
                rules = Counter(e.hooks[0].rules[0].id for e in left)
                assert {e.id: e.denied for e in found.rules} == rules
                assert {e.id: sum(e.days.values()) for e in found.rules} == rules
                for filters in ({"rule": "git"}, {"text": "git."}):
                    of_git = ledger.steps(since=since, project=project, **filters)
                    assert len(of_git) == rules["git.force"] + rules["git.reset"]
        assert ledger.stats(session=SESSION).days == ledger.stats().days


@pytest.mark.parametrize(
    ("answers", "is_false_alarm"),
    [("aaaar", True), ("aaaa", False), ("aaarr", False), ("aaaa??", False)],
)
def test_a_rule_that_is_nearly_always_approved_is_a_false_alarm(answers, is_false_alarm):
    meanings = {"a": "approved", "r": "refused", "?": "asked"}
    save(*(ruled("git.push", "ask", approval=meanings[each]) for each in answers))
    with Ledger() as ledger:
        (rule,) = ledger.stats().rules
    assert (rule.asked, rule.approved) == (len(answers), answers.count("a"))
    assert rule.is_false_alarm == is_false_alarm


def test_a_crash_is_no_hit_of_a_rule():
    crashed = a_step("crashed", status="denied", hooks=[a_result(reason=None, error="boom")])
    save(crashed, ruled("new", observed=True, command="seen"), a_step("bare"))
    with Ledger() as ledger:
        stats = ledger.stats()
        for name, command in {
            "hook_failed": "crashed",
            "observed": "seen",
            "no_hook": "bare",
        }.items():
            assert [each.command for each in ledger.steps(**{name: True})] == [command]
    assert [(e.id, e.denied, e.would_deny) for e in stats.rules] == [("new", 0, 1)]
    assert (stats.no_hook, stats.hook_failures) == ({"Bash": 1}, {"guard.py:check": 1})


def test_only_a_call_that_may_have_run_changes_files():
    def step(path, action="write", move_to=None, **fields):
        return a_step(changes=[Change(action=action, path=path, move_to=move_to)], **fields)

    save(
        step("/a", kind="file_write"),
        step("/a", "edit", "/b", kind="file_write"),
        step("/denied", status="denied"),
        step("/no-match", kind="file_write", status="failed"),
        step("/half", "delete", status="failed"),
    )
    with Ledger() as ledger:
        files = ledger.changed_files(SESSION)
    assert [(e.path, e.action, e.steps, e.by_shell, e.is_certain) for e in files] == [
        ("/a", "delete", 2, False, True),
        ("/b", "write", 1, False, True),
        ("/half", "delete", 1, True, False),
    ]


@pytest.mark.parametrize("way", ["indexed", "no index", "common"])
def test_search_finds_what_a_person_pastes(project, monkeypatch, way):
    if way == "no index":
        monkeypatch.setattr(search, "can_index", lambda: False)
    elif way == "common":
        monkeypatch.setattr(queries, "_FEW", 1)
    read = a_step(None, name="Read", kind="file_read", paths=[f"{project.as_posix()}/src/a.py"])
    german, other = a_step("cat Übersicht.md"), a_step("make \\\n  all", session="ab" * 16)
    save(a_session(id="ab" * 16, name="ses_4Bc9-89ec"), read, german, other)
    with Ledger() as ledger:
        for step, texts in (
            (read, ["a.py ", "Read src/a.py", f"{project.as_posix()}/src", read.id[:8]]),
            (german, ["übersicht", "U\u0308BERSICHT", "ü"]),
            (other, ["abababab", "ses_4Bc9-89ec\n", "make \\ all"]),
        ):
            for text in texts:
                assert ledger.steps(text=text) == [step], text
        assert ledger.steps(text='cat" OR "make') == ledger.steps(text="\0x\0") == []


def test_the_index_catches_up_with_an_sqlite_that_lacks_it(monkeypatch):
    save(step := a_step("first text"))
    with monkeypatch.context() as patch:
        patch.setattr(search, "can_index", lambda: False)
        save(step.model_copy(update={"command": "second text"}))
    with Ledger() as ledger:
        for _ in range(2):
            assert [len(ledger.steps(text=each)) for each in ("first", "second")] == [0, 1]
            ledger.refresh()
        assert search.has_index(ledger.database.connection) == search.can_index()


def test_a_prune_leaves_no_trace_in_the_index():
    save(a_step("echo 鯨鮪鰻"))
    with Ledger() as ledger:
        ledger.prune(time.time() + 1)
    assert "鯨鮪鰻".encode() not in ledger.path.read_bytes()


@pytest.mark.parametrize("filters", [{}, {"status": "complete"}, {"rule": "a"}, {"text": "ls"}])
def test_pages_meet_among_steps_of_one_moment(filters):
    save(*(steps := [ruled("a", started=START + number // 4) for number in range(9)]))
    with Ledger() as ledger:
        assert ledger.steps(limit=3, older_than=steps[6].id, **filters) == steps[5:2:-1]
        newer = ledger.steps(limit=3, newer_than=steps[1].id, oldest_first=True, **filters)
        assert newer == steps[2:5]


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("is_alike", [True, False])
def test_filing_costs_the_same_however_many_steps_are_open(tmp_path, has_ids, is_alike):
    def instructions(count):
        """SQLite's own count of its work, for some more notes after that many open steps."""
        spent = []
        with Ledger(tmp_path / str(count)) as ledger, ledger.database.writing():

            def file(event, number, **fields):
                session = a_session(started=START, heartbeat=START + count)
                own = {"started": START + number, "heard": [f"{event} e"]}
                own["call_id"] = str(number) if has_ids else None
                step = a_step("ls" if is_alike else f"ls {number}", **own, **fields)
                is_call = event.startswith(("tool", "permission"))
                note = Note(event=event, session=session, step=step if is_call else None)
                filing.file(ledger.database, note.model_copy(update={"agent_id": "other"}))

            for number in range(count + 1):
                if number == count:
                    ledger.database.connection.set_progress_handler(lambda: spent.append(1), 10)
                file("tool.before", number, status="active", ended=None)
            file("tool.after", 0), file("notification", 0), file("subagent.stop", 0)
            file("permission.request", count + 1, status="waiting", ended=None)
            ledger.database.connection.set_progress_handler(None, 0)
            assert len(ledger.steps()) == count + 1
        return len(spent)

    assert instructions(600) < 1.2 * instructions(150)


def test_a_network_folder_gets_no_wal(tmp_path, monkeypatch):
    def mode(name):
        journal.is_on_network.cache_clear()
        with Ledger(tmp_path / name) as ledger:
            return ledger.database.connection.execute("PRAGMA journal_mode").fetchone()[0]

    assert mode("my home/ledger") == "wal"
    table = f"/dev/a / ext4 rw 0 0\nhost:/me {tmp_path.resolve()}/my\\040home nfs4 rw 0 0\n"
    monkeypatch.setattr(journal, "mounts", lambda: journal.from_proc(table))
    assert (mode("my home/ledger"), mode("my home 2")) == ("delete", "wal")
    printed = "/dev/disk1 on / (apfs, local)\n//me@host/me on /Users/m e (smbfs, nodev)\n"
    assert journal.from_mount(printed) == [("/", "apfs"), ("/Users/m e", "smbfs")]
