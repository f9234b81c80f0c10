from runner.harnesses.recorded.expect import *

SESSION = "01a2e212-9e5c-721c-a1f0-26e32573068c"
CALLS = {
    "bash": (sh("echo hello"), "hello\n"),
    "edit": (files(edited("notes.txt", "one", "two")), Has("replaced 1 block")),
    "mcp": (mcp("show") | {"arguments": {"path": "notes.txt", "form": "text"}}, "two\n"),
    "read": (read("notes.txt"), "one\n"),
    "read-url": (read("notes.txt"), "two\n"),
    "write": (files(written("notes.txt", "one\n")), Has("wrote")),
}

CASES = {
    **{
        f"tool_call.{name}": before(tool, call_id=Has("call_")) for name, (tool, _) in CALLS.items()
    },
    **{f"tool_result.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "tool_call.grep": before(grep("two") | {"path": f"{P}/notes.txt"}),
    "tool_call.find": before(glob("*.txt")),
    "tool_call.ls": before(glob(None)),
    "tool_result.bash-exit-3": after(sh("echo out; exit 3"), Has("out\n"), True, exit_code=3),
    "tool_result.read-missing": after(read("missing.txt"), Has("ENOENT"), True),
    "input": event("prompt.submit", prompt="go", session_id=SESSION, model="mock"),
    "agent_before_settle": event("stop", continued=False),
    "session_start": event("session.start", source="startup", transcript_path=Has(SESSION)),
    "session_shutdown": event("session.end", reason="quit"),
    "session_before_compact": event("compact.before", trigger="auto"),
    "session_compact": event("compact.after", trigger="auto", summary=Has("done")),
}

FACTS = Facts(
    shell_tool="bash",
    can_ask=True,
    runs_hooks_in_root=False,  # the runner starts them, and it starts none
    script_tools={},
    script_fields=None,
    sound_file=None,
)
