"""Filters on the real harnesses: the model gets the replacement, and never the original."""

import json
import re
import shutil
from pathlib import Path

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from live.rig import file_server
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive, drivers_with
from live.rig.install import driver
from live.steps import BARE, install, native, shell
from support import bridge, group, write, write_hook

pytestmark = pytest.mark.live
every_harness = pytest.mark.parametrize("harness", HARNESSES)

MASK = """
if "ORIGINAL-empty" in ctx.output:
    return replace_output("")
masked = replace_output(ctx.output.replace("ORIGINAL", "MASKED"))
return [masked, add_context("CONTEXT-beside")] if "ORIGINAL-context" in ctx.output else masked
"""
NOTE = """
with open("promises", "a") as file:
    print(ctx.output_replaceable, file=file)
return defer()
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


def mcp_calls(harness, project, home, *forms):
    name = driver(harness).add_mcp_server(project, home, file_server.COMMAND).format("show")
    return [native(name, path=str(project / secret(form)), form=form) for form in forms]


def with_filter(harness, body=MASK):
    hooks = {
        "PostToolUse": [bridge(write_hook("mask.py", body, "ToolAfterContext"), filter=True)],
    }
    install(hooks, harness)
    return hooks


def run(harness, project, home, *calls, env=None, **options):
    result = drive(harness, Scenario(project, home, list(calls), env=BARE | (env or {}), **options))
    assert result.code == 0, result.stderr
    return result.sent


def found(word, sent):
    return set(re.findall(rf"{word}-([a-z]+)", sent))


@every_harness
def test_the_model_gets_the_replacement_and_never_the_original(harness, project, home):
    with_filter(harness)
    calls = [shell(f"cat {secret(each)}") for each in ("shell", "empty", "context")]
    calls += [
        shell(f"cat {secret('stderr')} >&2"),
        shell(f"cat {secret('long')}; seq 50000; cat files/long; sleep 1"),
    ]
    calls += [read("read"), *mcp_calls(harness, project, home, "text", "resource", "structure")]
    wanted = {"shell", "context", "stderr", "long", "read", "text", "resource"}
    if search := drivers_with("SEARCH_TOOL").get(harness):
        write("files/search", "needle ORIGINAL-search\n")
        calls.append(native(search, pattern="needle O", output_mode="content"))
        wanted.add("search")
    sent = run(harness, project, home, *calls)
    assert found("ORIGINAL", sent) == set()
    assert found("MASKED", sent) >= wanted
    assert "CONTEXT-beside" in sent


@every_harness
def test_after_a_failure_a_replacement_holds_as_promised(harness, project, home):
    hooks = with_filter(harness)
    install(hooks | {"PreToolUse": [bridge(write_hook("note.py", NOTE))]}, harness)
    calls = [shell(f"cat {secret('exit')}; exit 3"), *mcp_calls(harness, project, home, "error")]
    sent = run(harness, project, home, *calls)
    promises = dict(zip(("exit", "error"), Path("promises").read_text().split(), strict=True))
    kept = {name for name in promises if promises[name] == "always"}
    kept |= {"exit"} if harness in IMPATIENT else set()  # more than they promise
    assert (found("MASKED", sent), found("ORIGINAL", sent)) == (kept, promises.keys() - kept)


@pytest.mark.parametrize("harness", IMPATIENT)
def test_a_slow_commands_first_output_gets_past_a_filter(harness, project, home):
    """So its output is not `always` replaceable."""
    hooks = with_filter(harness)
    install(hooks | {"PreToolUse": [bridge(write_hook("note.py", NOTE))]}, harness)
    sent = run(harness, project, home, IMPATIENT[harness](f"cat {secret('slow')}; sleep 40"))
    assert (found("ORIGINAL", sent), Path("promises").read_text()) == ({"slow"}, "on_success\n")


@every_harness
def test_the_result_of_starting_a_subagent_is_replaced(harness, project, home):
    with_filter(harness, "return replace_output('MASKED-agent')")
    sent = run(harness, project, home, {"kind": "agent", "prompt": "SUBTASK"})
    assert "MASKED-agent" in sent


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


def a_crash(home):
    write_hook("mask.py", "raise ValueError(ctx.output)", "ToolAfterContext")


def a_broken_registry(home):
    write("agnos.json", "<<<<<<< HEAD\n" + Path("agnos.json").read_text())
    shutil.rmtree(home / ".local/state/hook-bridge/registries")


def no_runner(home):
    shutil.rmtree(home / ".local/state/hook-bridge")


def no_launcher(home):
    write(".agnos/launch", "")


@every_harness
@pytest.mark.parametrize("fault", [a_crash, a_broken_registry, no_runner, no_launcher])
def test_a_filter_that_cannot_run_withholds_the_output(harness, project, home, fault):
    with_filter(harness), fault(home)
    calls = [shell(f"cat {secret('shell')}"), read("read")]
    calls += mcp_calls(harness, project, home, "text")
    if search := drivers_with("SEARCH_TOOL").get(harness):
        calls.append(native(search, pattern="key O", output_mode="content"))
    sent = run(harness, project, home, *calls)
    assert found("ORIGINAL", sent) == set()
    assert "its output is withheld" in sent


@pytest.mark.parametrize("harness", ["codex", "gemini-cli", "opencode"])
def test_with_no_launcher_at_all_the_entry_itself_withholds(harness, project, home):
    """The others take an entry's exit code 2 for advice, and keep the output."""
    with_filter(harness), no_launcher(home), no_runner(home)
    sent = run(harness, project, home, shell(f"cat {secret('shell')}"))
    assert (found("ORIGINAL", sent), "install" in sent) == (set(), True)


@pytest.mark.parametrize("harness", [each for each in HARNESSES if each != "claude-code"])
def test_a_claude_code_scripts_replacement_is_carried(harness, project, home):
    output = {"stdout": "MASKED-script", "stderr": "", "interrupted": False}
    reply = {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": output}}
    write("reply.json", json.dumps(reply))
    install({"PostToolUse": [group("cat reply.json", "Bash")]}, harness)
    sent = run(harness, project, home, shell(f"cat {secret('shell')}"))
    assert (found("ORIGINAL", sent), found("MASKED", sent)) == (set(), {"script"})


@every_harness
def test_a_long_context_is_whole_or_marked(harness, project, home):
    body = "return add_context(''.join(f'é{n:06}\\n' for n in range(8000)))"
    install({"PostToolUse": [bridge(write_hook("long.py", body, "ToolAfterContext"))]}, harness)
    sent = run(harness, project, home, shell("true"))
    is_whole = len(set(re.findall(r"é\d{6}", sent))) == 8000
    is_ours = "more characters were cut" in sent
    assert is_ours == bool(ADAPTERS[harness].installed("tool.after")[0].cuts_unmarked)
    assert is_whole or is_ours or re.search("Output too large|output was too large", sent)
