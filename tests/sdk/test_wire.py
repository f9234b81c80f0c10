import io
import json
import os
import subprocess
import sys

import pytest

import hook_bridge as hb
from hook_bridge import BoundaryError, wire
from support import write, write_hook

LS = {
    "event": "tool.before",
    "session_id": "s",
    "cwd": "/p",
    "tool": {"kind": "shell", "command": "ls"},
}


def run_file(path, message):
    data = message if isinstance(message, str) else json.dumps(message)
    return subprocess.run([sys.executable, path], input=data, capture_output=True, text=True)


def test_run_speaks_the_generic_wire_whatever_the_hook_prints(project):
    body = "print('noise'); os.system('echo more'); return deny('not ' + ctx.tool.command)"
    path = write_hook("guard.py", body)
    write(path, (project / path).read_text() + "check.run()")
    done = run_file(path, LS)
    assert (done.returncode, json.loads(done.stdout)) == (
        0,
        {"outcome": "deny", "reason": "not ls"},
    )
    assert sorted(done.stderr.split()) == ["more", "noise"]


def test_run_picks_hooks_by_event_and_adds_up_their_verdicts(project):
    source = """
        from hook_bridge import *
        @hook
        def a(ctx: ToolBeforeContext): return add_context("note")
        @hook
        def b(ctx: ToolBeforeContext): return ask("sure?")
        @hook
        def c(ctx: StopContext): return keep_going("more")
        run(a, b, c)
    """
    path = write("many.py", source)
    answers = [
        json.loads(run_file(path, LS | {"event": e}).stdout)
        for e in ("stop", "session.end", "tool.before")
    ]
    assert answers == [
        {"outcome": "keep_going", "reason": "more"},
        {"outcome": "defer"},
        [{"outcome": "ask", "reason": "sure?"}, {"outcome": "add_context", "text": "note"}],
    ]


@pytest.mark.parametrize(
    ("body", "message", "says"),
    [
        ("return defer()", "", "is empty"),
        ("return defer()", LS | {"tool": {"kind": "shell"}}, "tool.shell.command"),
        ("return defer()", LS | {"contract_version": "2.0.0"}, "speaks Contract 2.0.0"),
        ("return keep_going('x')", LS, "no answer to tool.before"),
        ("sys.exit(0)", LS, "gave no verdict"),
    ],
)
def test_the_exit_code_tells_health(project, body, message, says):
    path = write_hook("guard.py", body)
    write(path, (project / path).read_text() + "check.run()")
    done = run_file(path, message)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert says in done.stderr


def test_what_is_unknown_is_no_error():
    ctx = wire.decode_context(
        LS | {"new": 1, "contract_version": "1.9.0", "tool": {"kind": "paint", "path": "a"}}
    )
    assert (ctx.tool.kind, ctx.tool.name, ctx.tool.paths) == ("other", "paint", ["/p/a"])
    tool = {"kind": "file_write", "changes": [{"action": "chmod", "path": "a"}]}
    assert wire.decode_context(LS | {"tool": tool}).tool.changes[0].action == "edit"
    assert wire.decode_context(LS | {"event": "session.start", "source": "fork"}).source == "fork"


def test_a_verdict_of_another_major_version_is_refused():
    with pytest.raises(BoundaryError, match="speaks Contract 2"):
        wire.decode_verdict({"outcome": "allow", "contract_version": "2.1.0"})


def test_other_languages_get_the_version_and_the_paths():
    message = wire.encode_context(hb.tool_before(hb.file_read("a"), cwd="/p"))
    assert (message["contract_version"], message["tool"]["paths"]) == (
        hb.CONTRACT_VERSION,
        ["/p/a"],
    )


def test_the_depth_limit_is_exact():
    def nested(depth):
        return (b'{"a":' * depth) + b"1" + (b"}" * depth)

    assert "a" in wire.parse(nested(wire.MAX_DEPTH), "it")
    with pytest.raises(BoundaryError, match="nested deeper than the limit of 128"):
        wire.parse(nested(wire.MAX_DEPTH + 1), "it")


@hb.hook
def noisy(ctx: hb.ToolBeforeContext):
    print("noise")
    return hb.deny(ctx.tool.command)


@pytest.mark.parametrize("capture", ["capsys", "capfd"])
def test_run_works_in_a_test_that_replaced_the_streams(request, monkeypatch, capture):
    captured = request.getfixturevalue(capture)
    monkeypatch.setattr("sys.stdin", io.StringIO(json.dumps(LS)))
    before = os.fstat(1).st_ino, sys.stdout
    noisy.run()
    out, err = captured.readouterr()
    assert (json.loads(out), err) == ({"outcome": "deny", "reason": "ls"}, "noise\n")
    assert (os.fstat(1).st_ino, sys.stdout) == before


@pytest.mark.parametrize(("hooks", "says"), [([noisy], "not valid JSON"), ([], "one or more")])
def test_a_failure_in_a_test_exits_with_the_code_1(monkeypatch, capsys, hooks, says):
    monkeypatch.setattr("sys.stdin", io.StringIO("{"))
    with pytest.raises(SystemExit) as exited:
        hb.run(*hooks)
    out, err = capsys.readouterr()
    assert (exited.value.code, out) == (1, "")
    assert says in err


def test_only_a_context_is_decoded_and_only_a_verdict_is_encoded():
    assert hb.decode_context(LS).tool.command == "ls"
    assert hb.encode_verdict(hb.ask("sure?")) == {"outcome": "ask", "reason": "sure?"}
    with pytest.raises(BoundaryError, match="not a JSON object"):
        wire.decode_context([LS])
    with pytest.raises(BoundaryError, match="is not a Verdict"):
        hb.encode_verdict(hb.shell("ls"))
