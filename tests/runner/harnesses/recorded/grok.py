from runner.harnesses.recorded.expect import *

READ, EDIT = read("notes.txt"), files(edited("notes.txt", "one", "two"))
CALLS = {
    "grep": (grep("two"), Has("notes.txt\n1:two")),
    "list_dir": ({"kind": "search", "pattern": None, "path": P}, Has("  - notes.txt")),
    "mcp": (mcp(), "echo: hi"),
    "read_file": (READ, "1→one\n"),
    "run_terminal_command": (sh("echo hello"), "exit: 0\nhello\n"),
    "search_replace": (EDIT, Has("has been updated")),
    "spawn_subagent": (agent("say done", "general-purpose"), "done"),
    "write": (files(written("notes.txt", "one\n")), Has("has been created")),
}
NO_MATCH = files(edited("notes.txt", "zzz", "two"))

CASES = {
    **{f"PreToolUse.{n}": before(tool, call_id=Has("call_")) for n, (tool, _) in CALLS.items()},
    **{f"PostToolUse.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "PreToolUse.in-subagent": before(sh("echo hello"), agent_type="general-purpose"),
    "PreToolUse.mcp-input-from-file": before(mcp() | {"arguments": {"text": "from file"}}),
    "PreToolUse.monitor": before(sh("echo mon"), output_replaceable="never"),
    "PreToolUse.todo_write": before(
        other("todo_write", todos=[{"id": "1", "content": "a", "status": "pending"}])
    ),
    "PostToolUse.background": after(sh("echo bg"), Has("running"), exit_code=None),
    "PostToolUse.exit-3": after(sh("echo oops; exit 3"), "exit: 3\noops\n", True, exit_code=3),
    "PostToolUse.killed": after(sh("kill -9 $$"), Has("signal 9"), exit_code=None),
    "PostToolUse.read_file-missing": after(read("missing.txt"), Has("does not exist"), True),
    "PostToolUse.search_replace-no-match": after(NO_MATCH, Has("was not found"), True),
    "PostToolUse.task-output": after({"kind": "other"}, "bgout\n"),
    "PostToolUseFailure.mcp": after(mcp("fail"), "Failed to call fail: echo: hi", True),
    "UserPromptSubmit": event("prompt.submit", prompt="go", permission_mode="bypassPermissions"),
    "UserPromptSubmit.in-subagent": SKIPPED,
    "UserPromptSubmit.task-completed": SKIPPED,
    "Stop": event("stop", continued=False, last_message="done"),
    "Stop.continued": event("stop", continued=True),
    "Stop.shutdown": SKIPPED,
    "SubagentStart": event("subagent.start", agent_id=Has("-7702-"), agent_type="general-purpose"),
    "SubagentStop": event("subagent.stop", continued=False, last_message="done"),
    "SubagentStop.continued": event("subagent.stop", continued=True),
    "SessionStart": event("session.start", source="startup"),
    "SessionStart.load": event("session.start", source="resume"),
    "SessionEnd": event("session.end", reason="shutdown"),
    "SessionEnd.in-subagent": SKIPPED,
    "PreCompact": event("compact.before", trigger="manual"),
    "Notification.task_complete": event("notification", topic="task_complete"),
}

MINE = '{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"./mine.sh","timeout":5}]}]}}'
FACTS = Facts(
    shell_tool="run_terminal_command",
    can_ask=False,
    runs_hooks_in_root=False,  # a lone path starts at the folder of the hooks file
    script_tools={
        "": "run_terminal_command:command write:file_path search_replace:file_path"
        " my-db__query:tool_input"
    },
    script_fields={"env": {"A": "1"}},
    sound_file=(".grok/hooks/hook-bridge.json", one_hook("PreToolUse", "read_file")),
    users_file=(".grok/hooks/mine.json", MINE),
    ends_turn_on=("stop",),
    admin_folders=("etc/grok", "etc/grok"),
    admin_switches=(("requirements.toml", "allow_managed_hooks_only = true"),),
)
