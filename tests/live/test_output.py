"""Filters on the real harnesses: the model gets the replacement, and never the original."""

import json
import re
import shlex
import shutil
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from live.rig import file_server
from live.rig.common import Scenario
from live.rig.drive import drive, drivers_with
from live.rig.install import driver
from live.steps import BARE, forget, install, meanwhile, native, noting_hook, registry_folder, shell
from live.traits import can, honours, those_that
from support import bridge, group, write, write_hook

pytestmark = pytest.mark.live
REPLACING = those_that(honours, "tool.after", "replace_output")

MASK = """
if ctx.tool.kind == "agent":
    return replace_output("MASKED-agent")
if "ORIGINAL-carried" in ctx.output or "ORIGINAL" not in ctx.output:
    return defer()
if "ORIGINAL-empty" in ctx.output:
    return replace_output("")
masked = replace_output(ctx.output.replace("ORIGINAL", "MASKED"))
return [masked, add_context("CONTEXT-beside")] if "ORIGINAL-context" in ctx.output else masked
"""
NOTE = """
for name in re.findall(r"files/([a-z]+)", ctx.tool.model_dump_json()):
    with open("promises", "a") as file:
        print(name, ctx.output_replaceable, file=file)
return defer()
"""
LONG = """
is_wanted = getattr(ctx.tool, "command", "") == "true"
return add_context("".join(f"é{n:06}\\n" for n in range(8000))) if is_wanted else defer()
"""

# The harnesses that stop waiting for a command, each with a call that makes it do so soon.
IMPATIENT = {
    "codex": lambda command: native("exec_command", cmd=command, yield_time_ms=5000),
    "copilot-cli": lambda command: native("bash", command=command, description="x", initial_wait=5),
}


def secret(name):
    """Make a file whose text is in no call, so that only a tool's output can hold it."""
    return write(f"files/{name}", f"key ORIGINAL-{name}\n")


def read(name):
    return {"kind": "read", "path": secret(name)}


def mcp_calls(harness, project, home, *forms, prefix=""):
    if not can(harness, "mcp"):
        return []
    name = driver(harness).add_mcp_server(project, home, file_server.COMMAND).format("show")
    return [native(name, path=str(project / secret(prefix + form)), form=form) for form in forms]


def search_calls(harness, name):
    if not (tool := drivers_with("SEARCH_TOOL").get(harness)):
        return []
    write(f"files/{name}", f"needle{name} ORIGINAL-{name}\n")
    return [native(tool, pattern=f"needle{name} O", output_mode="content")]


def with_filter(harness, *others):
    """Installs the filter, and a hook that notes what each call's Context promises."""
    mask = bridge(write_hook("mask.py", MASK, "ToolAfterContext"), filter=True)
    note = bridge(noting_hook("note.py", NOTE, top="import re"))
    install({"PostToolUse": [mask, *others], "PreToolUse": [note]}, harness)


def promises():
    return dict(map(str.split, Path("promises").read_text().splitlines()))


def run(harness, project, home, *calls, env=None, **options):
    result = drive(harness, Scenario(project, home, list(calls), env=BARE | (env or {}), **options))
    assert result.code == 0, result.stderr
    return result.sent


def found(word, sent):
    return set(re.findall(rf"{word}-([a-z]+)", sent))


def long_context():
    return bridge(write_hook("long.py", LONG, "ToolAfterContext"))


def check_long_context_is_whole_or_marked(harness, sent):
    is_whole = len(set(re.findall(r"é\d{6}", sent))) == 8000
    is_ours = "more characters were cut" in sent
    assert is_ours == ("add_context" in ADAPTERS[harness].installed("tool.after")[0].cuts_unmarked)
    assert is_whole or is_ours or re.search("[Oo]utput ((was too|too|is) large|exceeded)", sent)


def sent_before(words, result):
    """The last request before the model's first call that holds these words."""
    texts = (json.dumps(each, ensure_ascii=False) for each in result.requests if each.get("tools"))
    return list(takewhile(lambda text: words not in text, texts))[-1]


def claude_code_script():
    output = {"stdout": "MASKED-carried", "stderr": "", "interrupted": False}
    reply = {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": output}}
    file = shlex.quote(str(Path(write("reply.json", json.dumps(reply))).resolve()))
    return group(f"if grep -q files/carried; then cat {file}; fi", "Bash")


@pytest.mark.parametrize("harness", REPLACING)
def test_the_model_gets_the_replacement_and_never_the_original(harness, project, home, subtests):
    with_filter(harness, long_context(), claude_code_script())
    calls = [shell("true")]
    calls += [shell(f"cat {secret(each)}") for each in ("shell", "empty", "context", "carried")]
    calls += [
        shell(f"cat {secret('stderr')} >&2"),
        shell(f"cat {secret('long')}; seq 50000; cat files/long; sleep 1"),
        shell(f"cat {secret('exit')}; exit 3"),
        read("read"),
        *mcp_calls(harness, project, home, "text", "resource", "structure", "error"),
        *search_calls(harness, "search"),
        *[{"kind": "agent", "prompt": "SUBTASK"}] * can(harness, "agent"),
    ]
    result = drive(harness, Scenario(project, home, calls, env=BARE))
    assert result.code == 0, result.stderr
    masked, leaked = found("MASKED", result.sent), found("ORIGINAL", result.sent)
    failures = {"exit", "error"} & promises().keys()
    assert failures == {"exit", *["error"] * can(harness, "mcp")}

    with subtests.test("after a success"):
        never = {name for name, promise in promises().items() if promise == "never"} - failures
        assert leaked - failures <= never
        wanted = {each.name for each in Path("files").iterdir()} - {"empty", "structure"}
        assert masked >= wanted - failures - never
        assert "shell" in masked
    with subtests.test("after a failure, as promised"):
        kept = {name for name in failures if promises()[name] == "always"}
        kept |= {"exit"} if harness in IMPATIENT else set()  # more than they promise
        assert (masked & failures, leaked & failures) == (kept, failures - kept)
    if can(harness, "agent"):
        with subtests.test("the result of starting a subagent"):
            assert "agent" in masked
    with subtests.test("a context beside it"):
        assert "CONTEXT-beside" in result.sent
    with subtests.test("a long context is whole or marked"):
        check_long_context_is_whole_or_marked(harness, sent_before("cat files/shell", result))


@pytest.mark.parametrize(
    "harness", [h for h in those_that(honours, "tool.after", "add_context") if h not in REPLACING]
)
def test_a_long_context_is_whole_or_marked(harness, project, home):
    install({"PostToolUse": [long_context()]}, harness)
    check_long_context_is_whole_or_marked(harness, run(harness, project, home, shell("true")))


@pytest.mark.parametrize("harness", IMPATIENT)
def test_a_slow_commands_first_output_gets_past_a_filter(harness, project, home):
    """So its output is not `always` replaceable."""
    with_filter(harness)
    sent = run(harness, project, home, IMPATIENT[harness](f"cat {secret('slow')}; sleep 40"))
    assert (found("ORIGINAL", sent), promises()) == ({"slow"}, {"slow": "on_success"})


def test_each_of_claude_codes_shapes_holds(project, home):
    with_filter("claude-code")
    cell = {"cell_type": "markdown", "metadata": {}, "source": "ORIGINAL-notebook"}
    write("n.ipynb", json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}))
    write("ORIGINAL-glob.md", ""), write("ORIGINAL-names.txt", "needle")
    calls = [native("Glob", pattern="*.md"), native("Grep", pattern="needle", glob="*.txt")]
    calls += [{"kind": "read", "path": "n.ipynb"}, read("edit")]
    calls.append({"kind": "edit", "path": "files/edit", "old": "key", "new": "name"})
    write(".gitignore", "ORIGINAL-*")  # or git's status would name them
    write(".ignore", "!ORIGINAL-*")
    sent = run("claude-code", project, home, *calls)
    assert found("ORIGINAL", sent) == set()
    assert found("MASKED", sent) == {"glob", "names", "notebook", "edit"}


def test_a_script_in_codexs_code_mode_gets_no_original(project, home):
    with_filter("codex")
    source = f"text(await tools.exec_command({{cmd: 'cat {secret('script')}'}}))"
    call = {"kind": "native", "name": "exec", "input": source}
    sent = run("codex", project, home, call, env=driver("codex").CODE_MODE)
    assert (found("ORIGINAL", sent), found("MASKED", sent)) == (set(), {"script"})


def test_a_resumed_opencode_session_keeps_a_replaced_error(project, home):
    with_filter("opencode")
    run("opencode", project, home, *mcp_calls("opencode", project, home, "error"))
    sent = run("opencode", project, home, flags=("--continue",))
    assert (found("ORIGINAL", sent), found("MASKED", sent)) == (set(), {"error"})


def with_only_the_filter(harness):
    """A hook on a gate would stop each call, once the runner is gone."""
    mask = bridge(write_hook("mask.py", MASK, "ToolAfterContext"), filter=True)
    install({"PostToolUse": [mask]}, harness)


def crash(folder, home):
    write_hook("mask.py", "raise ValueError(ctx.output)", "ToolAfterContext")


def conflict(folder, home):
    write(folder / "agnos.json", "<<<<<<< HEAD\n" + (folder / "agnos.json").read_text())
    shutil.rmtree(home / ".local/state/hook-bridge/registries")


def runner(folder, home):
    forget(home)


def launcher(folder, home):
    write(folder / ".agnos/launch", "")


FAULTS = {
    "it crashes": crash,
    "the registry is broken": conflict,
    "there is no runner": runner,
    "there is no launcher": launcher,
}


@pytest.mark.parametrize("harness", REPLACING)
def test_a_filter_that_cannot_run_withholds_the_output(harness, project, home, subtests):
    def cause(fault):
        with_only_the_filter(harness)  # which mends the last fault
        fault(registry_folder(harness), home)

    with_only_the_filter(harness)
    calls = []
    for fault in FAULTS.values():
        name = fault.__name__
        calls += [meanwhile(partial(cause, fault)), shell(f"cat {secret(f'{name}shell')}")]
        calls += [read(f"{name}read"), *mcp_calls(harness, project, home, "text", prefix=name)]
        calls += search_calls(harness, f"{name}search")
    result = drive(harness, Scenario(project, home, calls, env=BARE))
    assert result.code == 0, result.stderr

    marks = [
        *(f"cat files/{fault.__name__}shell" for fault in FAULTS.values()),
        "the end of the run",
    ]
    times = [sent_before(each, result).count("its output is withheld") for each in marks]
    leaked = found("ORIGINAL", result.sent)
    for (title, fault), (before, after) in zip(FAULTS.items(), pairwise(times), strict=True):
        with subtests.test(title):
            assert [each for each in leaked if each.startswith(fault.__name__)] == []
            assert after > before


@pytest.mark.parametrize("harness", ["codex", "gemini-cli", "opencode"])
def test_with_no_launcher_at_all_the_entry_itself_withholds(harness, project, home):
    """The others take an entry's exit code 2 for advice, and keep the output."""
    with_only_the_filter(harness), launcher(project, home), forget(home)
    sent = run(harness, project, home, shell(f"cat {secret('shell')}"))
    assert (found("ORIGINAL", sent), "install" in sent) == (set(), True)
