from runner.harnesses.recorded.expect import *

CALLS = {
    "Bash": (sh("touch marker"), Has("successfully")),
    "Bash.in-subagent": (sh("touch marker-sub"), Has("successfully")),
    "Edit": (files(edited("notes.txt", "hello", "bye")), Has("Replaced 1")),
    "Read": (read("notes.txt"), "1\thello"),
    "Write": (files(written("notes.txt", "hello\n")), Has("Wrote 6 bytes")),
}
SHOW = mcp("show") | {"arguments": {"path": "notes.txt", "form": "text"}}

CASES = {
    **{f"PreToolUse.{name}": before(tool, cwd=P) for name, (tool, _) in CALLS.items()},
    **{f"PostToolUse.{name}": after(*call, succeeded=True) for name, call in CALLS.items()},
    "PreToolUse.Bash": before(sh("touch marker"), agent_id=None, output_replaceable="never"),
    "PreToolUse.Bash.in-subagent": before(sh("touch marker-sub"), agent_id="agent-0"),
    "PreToolUse.Agent": before(agent("SUBTASK")),
    "PreToolUse.Glob": before(glob("*.txt")),
    "PreToolUse.Grep": before(grep("hello")),
    "PreToolUse.mcp": before(SHOW),
    "PostToolUse.Bash-background": after(sh("echo hi"), "hi\n", exit_code=None),
    "PostToolUseFailure.Bash-exit-3": after(sh("echo out; exit 3"), Has("out"), True, exit_code=3),
    "PostToolUseFailure.Read-missing": after(read("missing.txt"), Has("does not exist"), True),
    "UserPromptSubmit": event("prompt.submit", prompt="go", agent_id=None),
    "Stop": event("stop", continued=False, last_message="done"),
    "Stop.continued": event("stop", continued=True),
    "Stop.in-subagent": SKIPPED,
    "SubagentStart": event("subagent.start", agent_type="coder"),
    "SubagentStop": event("subagent.stop", agent_type="coder", last_message="done"),
    "SessionStart": event("session.start", source="startup"),
    "SessionEnd": event("session.end", reason="exit"),
    "PreCompact": event("compact.before", trigger="manual"),
    "PostCompact": event("compact.after", trigger="manual"),
    "Notification": event("notification", topic="task.completed", message=Has("Background")),
    "PermissionRequest.Bash": event(
        "notification", topic="permission_prompt", message="Running: touch marker"
    ),
}

FACTS = Facts(
    shell_tool="Bash",
    can_ask=False,
    runs_hooks_in_root=False,
    script_tools={"": "Bash:command Write:path Edit:path mcp__my-db__query:q"},
    script_fields={},
    sound_file=None,
)
