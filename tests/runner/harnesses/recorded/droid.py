from runner.harnesses.recorded.expect import *

CALLS = {
    "Create": (files(written("notes.txt", "hello\n")), Has('"success":true')),
    "Edit": (files(edited("notes.txt", "hello", "bye")), Has("linesAdded")),
    "Execute": (sh("touch marker"), Has("exited with code 0")),
    "Read": (read("notes.txt"), "hello\n"),
}
SHOW = mcp("show") | {"arguments": {"path": "notes.txt", "form": "text"}}

CASES = {
    **{f"PreToolUse.{name}": before(tool, cwd=P) for name, (tool, _) in CALLS.items()},
    **{f"PostToolUse.{name}": after(*call, succeeded=True) for name, call in CALLS.items()},
    "PreToolUse.ApplyPatch": before(files(written("new.txt", "x\n"))),
    "PreToolUse.Glob": before(glob("*.txt")),
    "PreToolUse.Grep": before(grep("hello") | {"glob": "*.txt"}),
    "PreToolUse.LS": before({"kind": "search", "path": P, "pattern": None}),
    "PreToolUse.Task": before(agent("SUBTASK", "worker"), permission_mode="auto-high"),
    "PreToolUse.mcp": before(SHOW),
    "UserPromptSubmit": event("prompt.submit", prompt="go"),
    "Stop": event("stop", continued=False),
    "Stop.continued": event("stop", continued=True),
    "SessionStart": event("session.start", source="startup"),
    "SessionEnd": event("session.end", reason="other"),
    "PreCompact": event("compact.before", trigger="auto"),
}

FACTS = Facts(
    shell_tool="Execute",
    can_ask=False,
    runs_hooks_in_root=False,
    script_tools={"": "Execute:command Create:file_path Edit:file_path my-db___query:q"},
    script_fields={},
    sound_file=(".factory/settings.json", {"model": "m"} | one_hook("PreToolUse", "Read")),
    users_file=(
        ".factory/hooks.json",
        '// mine\n{"PreToolUse": [{"matcher": "Execute", "hooks": [\n'
        '\t{"type": "command", "command": "./mine.sh", "timeout": 5} // slow\n]}]}',
    ),
    ends_turn_on=("tool.before", "prompt.submit", "tool.after", "stop"),
)
