from runner.harnesses.recorded.expect import *

SESSION, CHILD = "1799089205955_2ucav", "agent_e3697334-456b-40e6-baaa-edccf5d6c6c9"
CALLS = {
    "editor-edit": (files(edited("notes.txt", "one", "two")), Has("Edited")),
    "editor-insert": (files(edited("notes.txt", "", "zero")), Has("Inserted")),
    "editor-write": (files(written("notes.txt", "one\n")), Has("File created")),
    "mcp": (mcp("show") | {"arguments": {"path": "notes.txt", "form": "text"}}, "two\n"),
    "read_files": (read("notes.txt"), "1 | one"),
    "run_commands": (sh("echo hello"), "hello\n"),
    "run_commands-args": (sh("echo 'a b'"), "a b\n"),
    "run_commands-in-subagent": (sh("echo from-subagent"), "from-subagent\n"),
    "spawn_agent": (agent("List the files here"), "done"),
}

CASES = {
    **{
        f"beforeTool.{name}": before(tool, call_id=Has("call_"))
        for name, (tool, _) in CALLS.items()
    },
    **{f"afterTool.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "beforeTool.search_codebase": before(grep("two")),
    "beforeTool.apply_patch": before(files(written("added.txt", "hello"))),
    "afterTool.run_commands-exit-3": after(
        sh("echo out; exit 3"), "[Command exited with code 3]\nout\n", True, exit_code=3
    ),
    "afterTool.read_files-missing": after(read("missing.txt"), Has("ENOENT"), True),
    "beforeRun": event("prompt.submit", prompt="go", session_id=SESSION),
    "afterRun": event("stop", continued=False, last_message="done", model="mock"),
    "sessionStart": event("session.start", source="startup"),
    "subagentStart": event("subagent.start", agent_id=CHILD, session_id=SESSION),
    "subagentStop": event("subagent.stop", agent_id=CHILD, last_message="done"),
    "dispose": event("session.end"),
}

FACTS = Facts(
    shell_tool="run_commands",
    can_ask=False,
    runs_hooks_in_root=False,  # the runner starts them, and it starts none
    script_tools={},
    script_fields=None,
    sound_file=None,
    patch=("beforeTool", "beforeTool.apply_patch", "input.input"),
)
