from runner.harnesses.recorded.expect import *

CALLS = {
    "edit": files(edited("notes.txt", "hello", "bye")),
    "shell": sh("touch marker"),
    "shell-cat": sh(f"cat {P}/notes.txt"),
    "write": files(written("notes.txt", "hello\n")),
}
SHOW = mcp("show") | {"arguments": {"path": "notes.txt", "form": "text"}}

CASES = {
    **{f"PreToolUse.{name}": before(tool, cwd=P) for name, tool in CALLS.items()},
    **{f"PostToolUse.{name}": after(tool, "", succeeded=True) for name, tool in CALLS.items()},
    "PreToolUse.delegate": before(agent("SUBTASK")),
    "PreToolUse.mcp": before(SHOW),
    "PreToolUse.read_image": before(read("a.png")),
    "PreToolUse.tree": before({"kind": "search", "path": P, "pattern": None}),
    "PostToolUseFailure.shell-exit-3": after(sh("echo out; exit 3"), "", True, exit_code=None),
    "PostToolUseFailure.shell-missing": after(sh(f"cat {P}/missing.txt"), "", True),
    "UserPromptSubmit": event("prompt.submit", prompt="go"),
    "Stop": event("stop", continued=False, last_message="done"),
    "SessionStart": event("session.start", session_id="20270104_1"),
    "SessionEnd": event("session.end"),
}

FILE = ".agents/plugins/hook-bridge/hooks/hooks.json"
FACTS = Facts(
    shell_tool="shell",
    can_ask=False,
    runs_hooks_in_root=True,
    script_tools={"": "shell:command write:path edit:path my-db__query:q"},
    script_fields={"on_failure": "block"},
    sound_file=(FILE, one_hook("PreToolUse", "shell")),
    users_file=(
        ".agents/plugins/mine/hooks/hooks.json",
        '{"hooks": {"PreToolUse": [{"matcher": "shell", "hooks": [\n'
        '\t{"type": "command", "command": "./mine.sh", "timeout": 5}\n]}]}}',
    ),
)
