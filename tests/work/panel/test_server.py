"""The Action Panel's server: who may read it, and what it sends."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from hook_bridge_work.panel.server import Panel
from hook_bridge_work.store import inbox
from support import ROOT, cli
from watching import a_result, a_session, a_step, data, running_panel, save, send


def test_data_needs_the_token_and_our_own_host(panel):
    save(a_step("PRIVATE-command"))
    token, port = panel.url.partition("token=")[2], urlsplit(panel.url).port
    for path in ("/", "/api/view"):
        for query in ("", "?token=", f"?token={token[:-1]}", "?token=%C3%A9"):
            assert send(panel, path + query).status == 401
        for host in ("panel.example", f"localhost.example:{port}", ""):
            assert send(panel, f"{path}?token={token}", Host=host).status == 400
    answer = send(panel, "/api/view", Authorization=f"Bearer {token}", Host=f"localhost:{port}")
    assert "PRIVATE-command" in answer.text
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")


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
    [latency] = first["view"]["latency"]
    assert (latency["runs"], latency["median"], latency["p95"]) == (100, 50, 95)
    assert [each["id"] for each in first["view"]["active"]] == [bare.id]
    assert data(panel, harness="codex")["view"]["active"] == []
    again = data(panel, known=first["version"])
    assert (again["view"] is None) == (again["version"] == first["version"])
    save(a_step())
    assert data(panel, known=again["version"])["view"]


@pytest.mark.parametrize("at_once", [1, 7, 130])
def test_paging_shows_each_step_once_in_either_direction(panel, at_once):
    steps = [a_step(started=1000 + n // at_once) for n in range(130)]
    save(*steps)
    oldest = data(panel)["view"]["pages"]["Oldest"]
    for choice, way in (({}, "Older"), (oldest, "Newer")):
        seen = []
        while choice is not None and len(seen) <= 130:
            view = data(panel, **choice)["view"]
            seen += [each["id"] for each in view["steps"]]
            choice = view["pages"][way]
        assert sorted(seen) == sorted(each.id for each in steps)


def test_an_address_that_was_mistyped_is_explained(panel):
    wrong = {"oldest": "soon", "sessions": "-1", "since": "-1d", "period": "99999d", "hooks": "x"}
    for name, value in wrong.items():
        assert f"`{name}` that is not valid" in data(panel, **{name: value})["error"]
    for name in ("text", "session", "step", "rule", "project", "status"):
        assert data(panel, **{name: '\0"%ü*'})["view"]["steps"] == []


def test_it_starts_on_a_released_ledger_and_on_a_corrupt_one(project):
    path = Path(inbox.ledger_folder(), "ledger.sqlite3")
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((ROOT / "tests/stored/1/ledger.sql").read_text())
        stored = {row[0] for row in connection.execute("SELECT id FROM steps")}
    with running_panel() as panel:
        assert {each["id"] for each in data(panel)["view"]["steps"]} == stored
    path.write_bytes(b"x" * 8192)
    with running_panel() as panel:
        assert "cannot be used" in data(panel)["error"]


def test_the_package_loads_no_server_and_no_exporter():
    code = "import sys, hook_bridge_work.record.observer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"starlette", "uvicorn", "opentelemetry"}.isdisjoint(loaded)
