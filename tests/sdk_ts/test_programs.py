"""A hook file of the TypeScript SDK as a program: alone, and under the runner."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hook_bridge import wire
from support import node, payload, run_runner, write

pytestmark = pytest.mark.usefixtures("node_project")
LS = {
    "event": "tool.before",
    "session_id": "s",
    "cwd": "/p",
    "tool": {"kind": "shell", "command": "ls"},
}
HEAD = """
import { execSync } from "node:child_process";
import { addContext, allow, ask, defer, deny, hook, isMain, keepGoing, modify, replaceOutput, run, shell } from "hook-bridge-sdk";
const before = (judge) => hook("tool.before", judge);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
"""


def program(source, name="guard.mjs"):
    return write(name, HEAD + source)


def one_hook(body, top=""):
    return program(f"{top}\nbefore(async (ctx) => {{ {body} }}).run();")


def denial(path, command="ls"):
    return run_runner(f"node {path}", data=payload(command=command)).denial


def test_what_the_hook_prints_goes_to_standard_error():
    path = one_hook(
        "console.log('noise'); await pause(5); process.stdout.write('more'); return deny(`not ${ctx.tool.command}`)"
    )
    done = node(path, data=LS)
    assert (done.returncode, json.loads(done.stdout)) == (
        0,
        {"outcome": "deny", "reason": "not ls"},
    )
    assert done.stderr.split() == ["noise", "more"]


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("process.stdout.write('no newline')", ""),
        ("console.log('x'.repeat(3e6))", "console.log('y'.repeat(3e6))"),
        ("console.log(JSON.stringify(allow()))", "console.log(JSON.stringify(allow()))"),
        ("", """execSync(`printf '{"outcome": "allow"}'`, { stdio: 'inherit' })"""),
        ("console.log('a')", "process.on('exit', () => console.log(JSON.stringify(allow())))"),
        ("process.stdin.isTTY", "setInterval(() => {}, 1000)"),
    ],
)
def test_a_deny_stands_whatever_is_printed_or_left_running(top, body):
    assert denial(one_hook(f"{body}; return deny('SPOKE')", top)) == "SPOKE"


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("throw new RangeError('boom')", "guard.mjs threw RangeError: boom"),
        ("throw undefined", "guard.mjs threw undefined"),
        ("Promise.reject(new Error('lost')); return allow()", "threw Error: lost"),
        ("setTimeout(() => null.x); await pause(5000); return allow()", "threw TypeError"),
        ("console.log(JSON.stringify(allow())); process.exit(0)", "exited (0) and gave no verdict"),
        ("await new Promise(() => {})", "gave no verdict"),
        ("", "undefined is no answer to tool.before"),
        ("return true", "true is no answer to tool.before"),
        ("return deny", "is no answer to tool.before"),
        ("return keepGoing('x')", "keepGoing() is no answer to tool.before, which takes allow()"),
        ("return deny('')", "deny(): `reason`: must not be blank"),
        ("ctx.tool.command = 'pwd'; return allow()", "read only property 'command'"),
    ],
)
def test_a_failure_exits_1_and_the_runner_denies_with_its_cause(body, says):
    done = node(one_hook(body), data=LS)
    assert (done.returncode, done.stdout) == (1, "")
    assert says in done.stderr.splitlines()[-1]
    assert says in denial("guard.mjs")


@pytest.mark.parametrize(
    "source", ["before(() => allow(", "before(() => allow());", "run();", "run(allow);"]
)
def test_a_file_that_runs_no_hook_denies(source):
    assert "A guard that fails denies" in denial(program(source))


def test_a_hook_that_hangs_denies():
    assert "timed out" in run_runner("--timeout", "1", f"node {one_hook('for (;;);')}").denial


def nested(depth):
    return (
        json.dumps(LS)[:-1].encode() + b',"native":' + b'{"a":' * (depth - 1) + b"1" + b"}" * depth
    )


def sized(size):
    start = json.dumps(LS)[:-1].encode() + b',"padding":"'
    return start + b"x" * (size - len(start) - 2) + b'"}'


INPUTS = {
    "a BOM": (lambda: b"\xef\xbb\xbf" + json.dumps(LS).encode(), None),
    "two BOMs": (lambda: b"\xef\xbb\xbf" * 2 + json.dumps(LS).encode(), None),
    "as deep as may be": (lambda: nested(wire.MAX_DEPTH), None),
    "as large as may be": (lambda: sized(wire.MAX_BYTES), None),
    "nothing": (lambda: b"", "is empty"),
    "blank": (lambda: b" \n", "is empty"),
    "cut short": (lambda: json.dumps(LS).encode()[:-5], "is not valid JSON"),
    "text": (lambda: b"a\nb", "is not valid JSON"),
    "not UTF-8": (lambda: json.dumps(LS).encode().replace(b"ls", b"\xff"), "is not valid JSON"),
    "UTF-16": (lambda: json.dumps(LS).encode("utf-16"), "is not valid JSON"),
    "a list": (lambda: b"[]", "is not a JSON object"),
    "null": (lambda: b"null", "is not a JSON object"),
    "too deep": (lambda: nested(wire.MAX_DEPTH + 1), "is nested deeper than the limit of 128"),
    "far too deep": (lambda: nested(200_000), "is nested deeper than the limit of 128"),
    "too large": (lambda: sized(wire.MAX_BYTES + 1), "is larger than the limit of 64 MB"),
    "version 2": (lambda: json.dumps(LS | {"contract_version": "2.0.0"}).encode(), "speaks Contract 2"),
}  # fmt: skip


@pytest.mark.parametrize("name", INPUTS)
def test_odd_input_is_met_as_in_python(name):
    make, says = INPUTS[name]
    twin = "from hook_bridge import *\n@hook\ndef g(ctx: ToolBeforeContext): return deny('no')\ng.run()"
    for command in (["node", one_hook("return deny('no')")], [sys.executable, write("g.py", twin)]):
        done = subprocess.run(command, input=make(), capture_output=True)
        if says:
            assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
            assert f"Context {says}" in done.stderr.decode()
        else:
            assert json.loads(done.stdout) == {"outcome": "deny", "reason": "no"}


def test_long_text_crosses_pipes_that_do_not_block():
    path = one_hook("return deny(ctx.tool.command)", "process.stdin.isTTY; process.stdout.isTTY")
    command = "é😀\ud800" * 300_000
    done = node(path, data=LS | {"tool": {"kind": "shell", "command": command}})
    assert json.loads(done.stdout)["reason"] == command


def test_run_picks_hooks_by_event_and_lists_them():
    source = """
        run(before(() => addContext(NOTE)), before(defer), before(async () => ask("sure?")));
        hook(["stop", "subagent.stop"], () => keepGoing("more")).run();
        const NOTE = "note";
    """
    path = program(source)
    events = "stop", "session.end", "tool.before"
    assert [json.loads(node(path, data=LS | {"event": e}).stdout) for e in events] == [
        {"outcome": "keep_going", "reason": "more"},
        {"outcome": "defer"},
        [{"outcome": "add_context", "text": "note"}, {"outcome": "ask", "reason": "sure?"}],
    ]
    assert json.loads(node(path, "--events").stdout) == ["tool.before", "stop", "subagent.stop"]


def test_a_hook_that_comes_too_late_is_no_silent_loss():
    path = program("before(allow).run(); await pause(20); before(() => deny('late')).run();")
    assert "give it all hooks in one call" in denial(path)


@pytest.mark.parametrize(
    "answers",
    [
        ["allow()", "deny('a')", "ask('b')", "deny('c')"],
        ["addContext('a')", "ask('b')", "allow()", "addContext('c')", "ask('b')"],
        ["defer()", "allow()"],
        ["[ask('a'), addContext('b')]", "[]", "[ask('c')]"],
        ["defer()", "defer()"],
        ["modify(shell('ls -l'))"],
    ],
)
def test_several_hooks_add_up_as_in_python(answers):
    path = program(f"run({', '.join(f'before(() => {each})' for each in answers)});")
    hooks = (
        f"@hook\ndef h{n}(ctx: ToolBeforeContext): return {a}\n" for n, a in enumerate(answers)
    )
    twin = write("twin.py", "from hook_bridge import *\n" + "".join(hooks).replace("addC", "add_c"))
    reply = run_runner(f"node {path}").reply
    assert reply == run_runner(twin).reply
    assert bool(reply) == (set(answers) != {"defer()"})


REWRITE = "before(({ tool }) => modify({ ...tool, command: 'touch new' }))"
WATCH = "before(({ tool }) => tool.runs('touch') ? deny('SAW ' + tool.paths) : defer())"


def test_a_rewrite_is_judged_by_other_files_and_refused_beside_other_hooks():
    files = program(f"run({WATCH});", "watch.mjs"), program(f"run({REWRITE});", "rewrite.mjs")
    assert run_runner(*(f"node {each}" for each in files)).denial == "SAW /p/new"
    assert "Give that hook a file of its own" in denial(program(f"run({WATCH}, {REWRITE});"))


def test_a_deny_outlives_a_failure_beside_it_even_if_failures_defer():
    path = program("run(before(() => null.x), before(() => deny('SPOKE')));")
    answer = run_runner("--on-error", "defer", f"node {path}")
    assert answer.denial == "SPOKE"
    assert "threw TypeError" in answer.stderr


def test_is_main_tells_a_start_from_an_import():
    path = program("if (isMain(import.meta)) before(() => deny('SPOKE')).run();")
    Path("link.mjs").symlink_to(path)
    assert denial(path) == denial("link.mjs") == "SPOKE"
    done = node(write("user.mjs", "import './guard.mjs'; console.log('imported')"), data=LS)
    assert (done.returncode, done.stdout) == (0, "imported\n")


def test_state_lasts_from_one_event_to_the_next():
    path = one_hook(
        "ctx.state.count = (ctx.state.count ?? 0) + 1; return deny(`${ctx.state.count}`)"
    )
    assert [denial(path) for _ in range(2)] == ["1", "2"]


@pytest.mark.parametrize("value", ["new Set([1])", "new Date()", "[NaN]", "() => 1"])
def test_state_that_would_come_back_changed_is_refused(value):
    path = one_hook(f"ctx.state.kept = {value}; return defer()")
    assert "`state` cannot be stored" in denial(path)


def test_success_is_worked_out_as_in_python():
    source = """
        import { fileRead, toolAfter } from "hook-bridge-sdk";
        const calls = [0, 2, undefined].map((exit_code) => toolAfter(shell("ls"), "", { exit_code }));
        calls.push(toolAfter(fileRead("a")), toolAfter(fileRead("a"), "", { failed: true }));
        console.log(JSON.stringify(calls.map((each) => [+each.succeeded, +each.failed])));
    """
    assert json.loads(node(program(source)).stdout) == [[1, 0], [0, 1], [0, 0], [1, 0], [0, 1]]


def test_a_hook_that_fails_beside_a_deny_changes_no_state():
    source = """run(
        before((ctx) => { ctx.state.kept = 1; return deny("no"); }),
        before((ctx) => { ctx.state.kept = new Set(); return defer(); }),
    );"""
    reply = json.loads(node(program(source), data=LS).stdout)
    assert reply == {"outcome": "deny", "reason": "no", "state": {"kept": 1}}


def test_replacements_apply_in_turn_and_the_hooks_still_share_their_state():
    source = """
        const adds = (end) => hook("tool.after", ({ output, state }) => {
          state[end] = output;
          return [replaceOutput(output + end, { rule: end })];
        });
        run(adds("b"), adds("c"));
    """
    done = node(program(source), data=LS | {"event": "tool.after", "output": "a"})
    assert json.loads(done.stdout) == [
        {"outcome": "replace_output", "text": "ab", "rule": "b"},
        {"outcome": "replace_output", "text": "abc", "rule": "c", "state": {"b": "a", "c": "ab"}},
    ]


def test_a_rewrite_in_a_list_is_refused_beside_other_hooks():
    path = program(f"run({WATCH}, before(() => [addContext('a'), modify(shell('touch new'))]));")
    assert "Give that hook a file of its own" in denial(path)
