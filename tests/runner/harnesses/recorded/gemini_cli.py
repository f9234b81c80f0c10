from runner.harnesses.recorded.expect import *

CALLS = {
    "complete_task": (other("complete_task", result={"response": "done"}), Has("")),
    "glob": (glob("*.txt"), Has("notes.txt")),
    "google_web_search": ({"kind": "web_search", "query": "hooks"}, Has("")),
    "grep_search": (grep("two"), Has("two")),
    "invoke_agent": (agent("say done", "generalist"), Has("done")),
    "list_directory": ({"kind": "search", "path": P, "pattern": None}, Has("notes.txt")),
    "mcp": (mcp("echo_text"), "<untrusted_context>\necho: hi\n</untrusted_context>"),
    "read_file": (read("notes.txt"), "one\n"),
    "replace": (files(edited("notes.txt", "one", "two")), Has("notes.txt")),
    "run_shell_command": (sh("echo hello"), Has("Output: hello")),
    "tail-call": (sh("echo TAILED"), Has("TAILED")),
    "write_file": (files(written("notes.txt", "one\n")), Has("notes.txt")),
    "write_todos": (
        other("write_todos", todos=[{"description": "a", "status": "pending"}]),
        Has("todo"),
    ),
}
FETCH = fetch("http://127.0.0.1:37547/page")

CASES = {
    **{f"BeforeTool.{name}": before(tool, cwd=P) for name, (tool, _) in CALLS.items()},
    **{f"AfterTool.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "BeforeTool.web_fetch": before(FETCH),
    "AfterTool.web_fetch-failed": after(FETCH, Has("Blocked Host"), True),
    "AfterTool.read_file-failed": after(read("missing.txt"), Has("Could not read"), True),
    "AfterTool.run_shell_command-failed": after(sh("ls missing"), Has("Exit Code: 2"), True),
    "BeforeAgent": event("prompt.submit", prompt="go"),
    "BeforeAgent.stop-continuation": event("prompt.submit", prompt="KEEP GOING"),
    "AfterAgent": event("stop", continued=False, last_message="done"),
    "AfterAgent.continued": event("stop", continued=True),
    "SessionStart.clear": event("session.start", source="clear"),
    "SessionStart.startup": event("session.start", source="startup"),
    "SessionEnd.clear": event("session.end", reason="clear"),
    "SessionEnd.exit": event("session.end", reason="exit"),
    "PreCompress.auto": SKIPPED,
    "PreCompress.manual": event("compact.before", trigger="manual"),
    "Notification.edit": event("notification", topic="permission_prompt", message=Has("notes.txt")),
    "Notification.exec": event("notification", topic="permission_prompt", message=Has("Shell")),
    "Notification.info": event("notification", topic="permission_prompt", message=Has("ReadFile")),
}

FACTS = Facts(
    shell_tool="run_shell_command",
    can_ask=False,
    runs_hooks_in_root=True,
    script_tools={
        "": "run_shell_command:command write_file:file_path replace:file_path mcp_my-db_query:q"
    },
    script_fields={"env": {"A": "1"}},
    sound_file=(".gemini/settings.json", {"ui": {}} | one_hook("BeforeTool", "read_file")),
    users_file=(".gemini/settings.json", COMMENTED % "BeforeTool"),
    ends_turn_on=("tool.before", "prompt.submit", "tool.after", "stop"),
    admin_folders=(
        "etc/gemini-cli",
        "Library/Application Support/GeminiCli",
        "C:/ProgramData/gemini-cli",
    ),
    admin_switches=(("settings.json", '{"hooksConfig": {"enabled": false}}'),),
)
