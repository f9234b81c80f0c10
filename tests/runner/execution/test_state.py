"""`ctx.state`, for a Python file and for a program on the wire."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hook_bridge as hb
from hook_bridge.state import StateChange
from hook_bridge_runner.system import folders
from hook_bridge_runner.testing import effect
from support import is_private, payload, run_runner, write, write_hook

COUNT = """
count = ctx.state.get("count", 0) + 1
time.sleep(0.02)
ctx.state["count"] = count
if ctx.tool.command.startswith("do "):
    exec(ctx.tool.command[3:])
return add_context(f"{count} {ctx.state.get('last')}".removesuffix(" None"))
"""


@pytest.fixture(params=["file", "program"])
def counter(request, project):
    """Makes a hook that counts its calls, and runs a command that starts with `do` as Python."""

    def make(name="count.py", body=COUNT):
        path = write_hook(name, body)
        if request.param == "file":
            return path
        with open(path, "a") as file:
            file.write("check.run()\n")
        return f"{sys.executable} {path} -"

    return make


def said(*hooks, **fields):
    answer = run_runner(*hooks, data=payload(**fields))
    return answer.denial or answer.specific["additionalContext"]


def stored():
    return Path(folders.state("hook-state"))


def test_it_lasts_for_one_session_and_one_file(counter, every_way):
    one, other, session = counter(), counter("other.py"), os.getcwd()
    assert [said(one, session_id=session) for _ in range(2)] == ["1", "2"]
    assert said(one, other, session_id=session) == "3\n\n1"
    assert said(one, session_id="another") == "1"


def test_parallel_events_lose_no_change(counter):
    hook = counter()
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda _: said(hook), range(6))) == list("123456")


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("os.kill(os.getpid(), 9)", "count.py"),
        ("sys.exit(7)", "exited (7)"),
        ("ctx.state['x'] = {1}", "`state` cannot be stored"),
        ("ctx.state[1] = 1", "text for keys"),
        ("ctx.state['x'] = 'x' * 2**20", "limit of 1 MB"),
    ],
)
def test_a_hook_that_fails_denies_and_leaves_the_state_as_it_was(counter, fault, told):
    hook = counter()
    assert said(hook) == "1"
    assert told in run_runner(hook, data=payload(command=f"do {fault}")).denial
    assert said(hook) == "2"


def test_a_rewritten_call_counts_once_and_in_its_last_form(counter):
    hook = counter(body=COUNT.replace("time.sleep(0.02)", "ctx.state['last'] = ctx.tool.command"))
    rewriter = write_hook("rewrite.py", "return modify(shell('ls -l'))")
    assert [said(hook, rewriter) for _ in range(2)] == ["1 ls -l", "2 ls -l"]


def test_two_hooks_of_a_file_share_a_key_and_count_once_each(counter):
    hook = counter()
    again = "@hook\ndef again(ctx: ToolBeforeContext):\n    ctx.state['count'] += 1\n    return defer()\n"
    with open("count.py", "r+") as file:
        text = file.read().replace("check.run()\n", "")
        file.seek(0), file.write(f"{text}{again}run(check, again)\n")
    rewriter = write_hook("rewrite.py", "return modify(shell('ls -l'))")
    assert [said(hook, rewriter) for _ in range(2)] == ["1", "3"]


def test_undoing_keeps_what_other_events_have_changed():
    change = StateChange('{"n": 1, "gone": 0}', '{"n": 2, "new": 0}')
    undone = change.undone('{"n": 2, "new": 0, "theirs": null}')
    assert json.loads(undone) == {"n": 1, "gone": 0, "theirs": None}
    assert change.undone('{"n": 3, "new": 0}') is None


def test_a_hook_that_does_not_use_it_makes_no_file(counter):
    assert said(counter(body="return add_context(ctx.model_dump()['event'])")) == "tool.before"
    assert not stored().exists()


def test_a_context_can_still_be_dumped_and_copied(project):
    body = """
    warnings.simplefilter("error")
    ctx.model_dump_json(), repr(ctx), wire.encode_context(ctx)
    copy.deepcopy(ctx).state["n"] = 1
    ctx.model_copy().state["m"] = 1
    return add_context(json.dumps(ctx.state))
    """
    top = "import copy, json, warnings\nfrom hook_bridge import wire"
    assert said(write_hook("a.py", body, top=top)) == '{"m": 1}'


def test_a_hooks_threads_share_it(project):
    body = """
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda key: ctx.state.update({key: 1}), "abcdefgh"))
    return add_context("".join(sorted(ctx.state)))
    """
    path = write_hook("a.py", body, top="from concurrent.futures import ThreadPoolExecutor")
    assert said("--timeout=20", path) == "abcdefgh"


def test_a_context_that_outlives_its_hook_keeps_no_lock(project):
    source = """
    from hook_bridge import *
    @hook
    def first(ctx: ToolBeforeContext):
        global old
        old = ctx
        return defer()
    @hook
    def second(ctx: ToolBeforeContext):
        return add_context(f"{old.state} {ctx.state}")
    """
    assert said("--timeout=20", write("a.py", source)) == "{} {}"


def test_it_is_private_and_an_unused_session_is_cleared(counter):
    said(hook := counter(), session_id="old")
    (old,) = stored().iterdir()
    assert is_private(old)
    said(hook, session_id="new")
    assert old.exists()
    os.utime(old, (0, 0))
    said(hook, session_id="newer")
    assert (old.exists(), said(hook, session_id="new")) == (False, "2")


def test_an_emptied_file_starts_afresh(counter):
    said(hook := counter())
    for path in stored().glob("*/*"):
        path.write_text("")
    assert said(hook) == "1"


def test_a_made_up_event_has_its_own_state_and_stores_none(counter):
    ctx = hb.tool_before(hb.shell("ls"), state={"count": 4})
    assert effect("claude-code", ctx, counter()).verdict == hb.add_context("5")
    assert not stored().exists()


def test_a_program_that_sends_no_mapping_fails(project):
    write("reply.json", '{"outcome": "defer", "state": [1]}')
    assert "gave no valid state" in said("cat reply.json")


def test_a_file_run_alone_sends_the_state_back_only_if_it_changed(project):
    path = write_hook("a.py", "ctx.state['n'] = 2; return defer()")
    write(path, (project / path).read_text() + "check.run()\n")
    for given, reply in ((1, {"state": {"n": 2}}), (2, {})):
        ctx = hb.tool_before(hb.shell("ls"), state={"n": given}).model_dump_json(exclude_none=True)
        printed = subprocess.check_output([sys.executable, path], input=ctx, text=True)
        assert json.loads(printed) == {"outcome": "defer"} | reply
