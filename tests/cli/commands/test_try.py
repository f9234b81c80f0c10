import json
import subprocess
import sys

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from support import HARNESSES, ROOT, cli, write, write_hook

GUARD = str(ROOT / "examples/guard.py")


def results(*arguments, **options):
    return {
        each["harness"]: each
        for each in json.loads(cli("try", "--json", *arguments, **options).stdout)
    }


def test_the_readme_command_shows_a_deny_for_each_harness():
    done = cli("try", GUARD, "--shell", "git push --force")
    names, verdict, rest = done.stdout.partition(" deny ")
    starred = [each.id + "*" * (not each.run) for each in ADAPTERS.values()]
    assert (done.returncode, names.replace(",", "").split()) == (0, starred)
    assert verdict not in rest
    assert rest.endswith("* from documentation, not run\n")


def test_it_shows_what_degrades(project):
    found = results(write_hook("h.py", "return ask('sure?')"), "--shell", "ls")
    assert [found[harness]["sent"][0]["outcome"] for harness in ("claude-code", "codex")] == [
        "ask",
        "deny",
    ]
    assert "deny() on Codex" in cli("try", "h.py", "--harness", "codex", "--shell", "ls").stdout


@pytest.mark.parametrize(
    "flags", [["--read", ".env"], ["--write", ".env", "--content", "x"], ["--shell", "cat .env"]]
)
def test_a_path_arrives_through_every_adapter_and_nothing_is_done(project, flags):
    hook = write_hook("h.py", "return deny(ctx.tool.paths[0])")
    assert {each["sent"][0]["reason"] for each in results(hook, *flags).values()} == {
        (project / ".env").as_posix()
    }
    assert not (project / ".env").exists()


def test_prompts_events_and_both_kinds_of_payload(project):
    hook = write_hook(
        "h.py", "return add_context(ctx.event + str(getattr(ctx, 'tool', '')))", "Context"
    )

    def seen(*flags, **options):
        return results(hook, "--harness", "codex", *flags, **options)["codex"]["sent"][0]["text"]

    assert seen("--prompt", "hi") == "prompt.submit"
    assert seen("--event", "session.start") == "session.start"
    patch = HARNESSES / "codex/recordings/PreToolUse.apply_patch-move.json"
    assert "sub/to.txt" in seen("--payload", patch)
    generic = '{"event": "session.start", "session_id": "s", "cwd": "/p"}'
    assert seen("--payload", "-", input=generic) == "session.start"


def test_it_says_when_a_harness_or_the_file_has_no_such_event(project):
    output = cli("try", GUARD, "--event", "notification").stdout
    assert "No hook here handles notification" in output
    assert "the harness has no notification event" in output


@pytest.mark.parametrize("flags", [[], ["--json"], ["--harness", "codex"]])
def test_it_fails_when_no_hook_handles_the_event(project, flags):
    done = cli("try", GUARD, "--event", "notification", *flags)
    assert done.returncode == 1
    assert "No hook here handles" in (done.stderr if "--json" in flags else done.stdout)


def test_a_defer_is_an_answer_but_not_from_a_node_file_without_that_event(node_project):
    source = 'import { defer, hook } from "hook-bridge-sdk"; hook("stop", () => defer()).run();'
    for hook in (write("h.mjs", source), write_hook("h.py", "return defer()", "StopContext")):
        tried = (
            cli("try", hook, "--harness", "codex", "--event", e) for e in ("stop", "session.end")
        )
        assert [each.returncode for each in tried] == [0, 1]


def test_a_failing_hook_fails_the_command(project):
    done = cli("try", write_hook("h.py", "1 / 0"), "--shell", "ls")
    assert done.returncode == 1
    assert "ZeroDivisionError: division by zero (line 6)" in done.stdout


def test_a_hook_cannot_drive_the_terminal(project):
    done = cli(
        "try",
        write_hook("h.py", "print('\\x1b[2J'); return deny('\\x1b]0;x\\x07')"),
        "--shell",
        "ls",
    )
    assert "\x1b" not in done.stdout + done.stderr
    assert "\\x1b]0;x\\x07" in done.stdout


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ([], "Give one of"),
        (["--shell", "ls", "--prompt", "hi"], "Give one of"),
        (["--shell", "ls", "--event", "stop"], "a stop event has no tool"),
        (["--payload", "-"], "the payload is empty"),
    ],
)
def test_a_wrong_call_gets_one_message(flags, says):
    done = cli("try", GUARD, *flags)
    assert done.returncode != 0
    assert says in done.stderr


def test_a_sibling_of_another_major_version_is_refused(project):
    start = "import hook_bridge_cli._generated.version as v; v.CONTRACT_VERSION = '2.0.0'\nfrom hook_bridge_cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, write("start.py", start), "try"], capture_output=True, text=True
    )
    assert done.stderr.startswith("Error: hook-bridge-cli speaks Contract 2.0.0")


def test_the_capability_table_is_printed_and_labels_what_was_not_run():
    cells = {
        (c["harness"], c["event"], c["outcome"]): c
        for c in json.loads(cli("harnesses", "--json").stdout)
    }
    assert len(cells) == len(ADAPTERS) * 27
    assert cells["codex", "tool.before", "ask"]["becomes"] == "deny"
    assert cells["codex", "notification", "defer"]["support"] == "absent"
    assert cells["cursor", "tool.before", "deny"]["checked"] == "from documentation, not run"
    assert "a hook cannot make it ask" in cli("harnesses", "codex").stdout
