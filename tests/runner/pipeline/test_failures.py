"""Rules 1 and 2: a gate fails closed, other events never block, and only the reply is printed."""

import json
import os
import signal
import subprocess

import pytest

from support import eventually, is_running, payload, run_runner, runner, write, write_hook

pytestmark = pytest.mark.usefixtures("every_way")

GATES = ["PreToolUse", "PermissionRequest", "UserPromptSubmit"]
OTHERS = ["PostToolUse", "Stop", "SubagentStop", "SessionStart", "SessionEnd", "PreCompact"]
FAULTS = {
    "raise RuntimeError('boom')": "raised RuntimeError: boom (line 6)",
    "raise KeyboardInterrupt": "raised KeyboardInterrupt",
    "return (": "does not load: SyntaxError",
    "sys.exit(0)": "exited (0)",
    "os._exit(0)": "exited (0)",
    "import ctypes; ctypes.string_at(0)": "crashed (Segmentation fault",
    "os.kill(os.getpid(), 9)": "crashed (Killed",
    "os.closerange(0, 1024); return allow()": "gave no verdict",
    "return None": "None is no answer to tool.before",
    "return keep_going('x')": "keep_going() is no answer to tool.before",
    "return deny('')": "must not be blank",
    "return deny('x').model_copy(update={'reason': ''})": "must not be blank",
    "return input()": "raised EOFError",
    "return check.dispatch(ctx)": "raised RecursionError",
}
HANGS = [
    "time.sleep(99)",
    "import re; re.match('(a+)+$', 'a' * 99 + '!')",
    "import signal; signal.signal(15, signal.SIG_IGN); os.kill(os.getpid(), signal.SIGSTOP)",
    "while True: print('x' * 9999)",
]


@pytest.mark.parametrize(("body", "cause"), FAULTS.items())
def test_a_failure_denies_and_names_the_file_the_cause_and_the_way_out(project, body, cause):
    denial = run_runner(write_hook("guard.py", body), harness="codex").denial
    assert "guard.py" in denial
    assert cause in denial
    assert "hook-bridge try" in denial


@pytest.mark.parametrize("body", HANGS)
def test_a_hook_that_passes_its_deadline_denies(project, body):
    answer = run_runner("--timeout", "1", write_hook("guard.py", body))
    assert "timed out after 1 s" in answer.denial
    assert len(answer.stderr) < 100_000


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "is missing"),
        ("x = 1", "defines no hook"),
        ("import nothing_of_that_name", "ModuleNotFoundError"),
        ("import time; time.sleep(99)", "timed out"),
        ("raise SystemExit", "exited"),
        ("# /// script\n# dependencies = [\n# ///", "not TOML"),
    ],
)
def test_a_file_that_gives_no_hooks_denies(project, source, cause):
    if source:
        write("guard.py", source)
    assert cause in run_runner("--timeout", "2", "guard.py").denial


def test_a_file_saved_as_utf_16_denies_and_says_so(project):
    (project / "guard.py").write_text("x = 1", encoding="utf-16")
    assert "is saved as UTF-16" in run_runner("guard.py").denial


@pytest.mark.parametrize("harness", ["claude-code", "codex"])
def test_every_gate_denies_and_no_other_event_blocks(project, harness):
    hook = write_hook("h.py", "1 / 0", "Context")
    for event in GATES:
        assert "ZeroDivisionError" in run_runner(hook, data=payload(event), harness=harness).denial
    for event in OTHERS:
        answer = run_runner(hook, data=payload(event), harness=harness)
        assert list(answer.reply) == ["systemMessage"]
        assert "ZeroDivisionError" in answer.reply["systemMessage"]


def test_a_hook_can_opt_out_and_those_after_it_still_judge(project):
    crash, hang = write_hook("a.py", "os._exit(1)"), write_hook("b.py", "time.sleep(99)")
    answer = run_runner("--on-error", "defer", crash)
    assert answer.denial is None
    assert "a.py (check) exited (1)" in answer.reply["systemMessage"]
    guard = write_hook("c.py", "return deny('no')")
    assert run_runner("--on-error=defer", "--timeout=2", crash, hang, guard).denial == "no"


def test_the_dispatch_ends_inside_the_harness_limit(project):
    hook = write_hook("h.py", "time.sleep(99)", "SessionEndContext")
    answer = run_runner(hook, hook, data=payload("SessionEnd"), harness="codex")
    assert answer.stderr.count("the harness would not have waited longer") == 2


NOISE = """
print('{"hookSpecificOutput": {"permissionDecision": "allow"}} é \\udc80')
os.write(1, b'raw\\n'); sys.__stdout__.write('dunder\\n'); sys.__stdout__.flush()
subprocess.run('echo child && echo more >&2', shell=True)
print('x' * 3_000_000); sys.stdout.close()
"""


@pytest.mark.parametrize(("verdict", "denial"), [("deny('no')", "no"), ("defer()", None)])
def test_printing_is_no_fault(project, verdict, denial):
    hook = write_hook("h.py", f"{NOISE}return {verdict}", top="print('on import')")
    answer = run_runner(hook, hook, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert answer.denial == denial
    assert bool(answer.reply) == bool(denial)
    assert all(word in answer.stderr for word in ("on import", "é", "raw", "dunder", "child"))


def test_a_hook_that_forks_answers_once(project):
    hooks = write_hook("a.py", "os.fork(); return defer()"), write_hook("b.py", "return deny('b')")
    assert run_runner(*hooks).denial == "b"


STARTS_A_CHILD = (
    "child = subprocess.Popen([sys._base_executable, '-ISc', 'import time; time.sleep(99)'])\n"
    "open('pids', 'w').write(f'{os.getpid()} {child.pid}')\n"
)


def pids(project):
    assert eventually(lambda: (project / "pids").exists() and (project / "pids").read_text())
    return [int(pid) for pid in (project / "pids").read_text().split()]


def test_a_background_child_neither_delays_the_reply_nor_dies_with_it(project):
    hook = write_hook(
        "h.py",
        STARTS_A_CHILD + "return deny('no')",
        top="import threading\nthreading.Thread(target=time.sleep, args=(99,)).start()",
    )
    assert run_runner(hook).denial == "no"
    worker, child = pids(project)
    assert eventually(lambda: not is_running(worker))
    assert is_running(child)
    os.kill(child, signal.SIGTERM)


def test_a_deadline_kills_the_hook_and_its_children(project):
    run_runner("--timeout", "2", write_hook("h.py", STARTS_A_CHILD + "time.sleep(99)"))
    assert eventually(lambda: not any(map(is_running, pids(project))))


def test_a_runner_that_is_killed_leaves_nothing_behind(project):
    command = [*runner(), "--harness", "codex", write_hook("h.py", STARTS_A_CHILD + HANGS[1])]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as caller:
        caller.stdin.write(json.dumps(payload()).encode())
        caller.stdin.close()
        started = pids(project)
        caller.kill()
    assert eventually(lambda: not any(map(is_running, started)))


@pytest.mark.parametrize(
    ("script", "denial"),
    [
        ("""echo noise; echo '{"outcome": "deny", "reason": "no"}'; echo after""", "no"),
        ("""printf '{\\n "outcome": "deny",\\n "reason": "no"\\n}'""", "no"),
        ("""sleep 5 & echo '{"outcome": "defer"}'""", None),
        ("""echo '{"outcome": "allow"}'; echo why >&2; exit 3""", "exited with code 3: why"),
        ("true", "gave no valid verdict"),
        ("""echo '{"outcome": "deny"}'""", "`reason`"),
        ("""echo '{"outcome": "keep_going", "reason": "x"}'""", "no answer to tool.before"),
        ("""echo '{"outcome": "defer", "contract_version": "2.0.0"}'""", "speaks Contract 2.0.0"),
        ("no-such-program", "exited with code 127"),
        ("sleep 99", "timed out"),
        ("yes", "the hook yes"),
    ],
)
def test_a_program_on_the_generic_wire_is_held_to_the_same_rules(project, script, denial):
    found = run_runner("--timeout", "3", script).denial
    assert found is None if denial is None else denial in found
