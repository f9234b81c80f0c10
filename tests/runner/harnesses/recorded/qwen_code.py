from runner.harnesses.recorded.expect import *

WRITE = files(written("notes.txt", "one\n"))
CALLS = {
    "agent": (agent("say done", "general-purpose"), Has("done")),
    "edit": (files(edited("notes.txt", "one", "two")), Has("notes.txt")),
    "glob": (glob("*.txt"), Has("notes.txt")),
    "grep_search": (grep("two"), Has("two")),
    "in-subagent": (sh("echo hello"), Has("combined): hello")),
    "mcp": (mcp("echo_text"), "echo: hi"),
    "read_file": (read("notes.txt"), Has("one")),
    "run_shell_command": (sh("echo hello"), Has("combined): hello")),
    "todo_write": (
        other("todo_write", todos=[{"id": "1", "content": "a", "status": "pending"}]),
        Has("odo"),
    ),
    "web_fetch": (fetch("http://127.0.0.1:42731/page"), Has("200 OK")),
    "write_file": (WRITE, Has("notes.txt")),
}

CASES = {
    **{
        f"PreToolUse.{name}": before(tool, call_id=Has("toolu_"))
        for name, (tool, _) in CALLS.items()
    },
    **{f"PostToolUse.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "PostToolUseFailure.read_file": after(read("missing.txt"), Has("File not found"), True),
    "PostToolUseFailure.run_shell_command": after(sh("ls missing"), Has("Exit Code: 2"), True),
    "PermissionRequest.run_shell_command": permission(sh("touch prallow")),
    "PermissionRequest.write_file": permission(WRITE),
    "UserPromptSubmit": event("prompt.submit", prompt="go"),
    "Stop": event("stop", continued=False, last_message="done"),
    "Stop.continued": event("stop", continued=True),
    "SubagentStart": event(
        "subagent.start", agent_id="general-purpose-call_26", agent_type="general-purpose"
    ),
    "SubagentStop": event("subagent.stop", agent_id="general-purpose-call_26", continued=False),
    "SubagentStop.continued": event("subagent.stop", continued=True),
    "SessionStart.clear": event("session.start", source="clear"),
    "SessionStart.compact": event("session.start", source="compact"),
    "SessionStart.startup": event(
        "session.start", source="startup", model="mock-model", permission_mode="yolo"
    ),
    "SessionEnd.clear": event("session.end", reason="clear"),
    "SessionEnd.prompt_input_exit": event("session.end", reason="prompt_input_exit"),
    "PreCompact.manual": event("compact.before", trigger="manual", instructions=""),
    "PostCompact.manual": event("compact.after", summary=Has("done")),
    "Notification.auth_success": event("notification", topic="auth_success"),
    "Notification.idle_prompt": event(
        "notification", message="Qwen Code is waiting for your input"
    ),
    "Notification.permission_prompt": event("notification", topic="permission_prompt"),
}

FACTS = Facts(
    shell_tool="run_shell_command",
    can_ask=True,
    runs_hooks_in_root=True,
    script_tools={
        "": "run_shell_command:command write_file:file_path edit:file_path mcp__my-db__query:q"
    },
    script_fields={"env": {"A": "1"}, "async": True, "shell": "powershell", "statusMessage": "w"},
    sound_file=(".qwen/settings.json", {"ui": {}} | one_hook("PreToolUse", "read_file")),
    users_file=(".qwen/settings.json", (COMMENTED % "PreToolUse").replace("\n", "\r\n")),
    admin_folders=(
        "etc/qwen-code",
        "Library/Application Support/QwenCode",
        "C:/ProgramData/qwen-code",
    ),
    admin_switches=(
        ("settings.json", '{"disableAllHooks": true}'),
        ("system-defaults.json", '{"disableAllHooks": true}'),
    ),
)
