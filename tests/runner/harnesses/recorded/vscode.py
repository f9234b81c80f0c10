from runner.harnesses.recorded.expect import *

CASES = {}  # It was never run. test_vscode.py has payloads made from its documentation and source.

FILE = ".github/hooks/hook-bridge-vscode.json"
OWN_HOOK = {"type": "command", "command": "./mine.sh", "timeout": 5}
FACTS = Facts(
    shell_tool="run_in_terminal",
    can_ask=False,
    runs_hooks_in_root=True,
    script_tools={
        "": "run_in_terminal:command create_file:filePath replace_string_in_file:filePath"
        " mcp_my-db_query:q"
    },
    script_fields={"env": {"A": "1"}, "cwd": "sub"},
    sound_file=(FILE, {"hooks": {"PreToolUse": [OWN_HOOK]}}),
    users_file=(
        FILE,
        '{"hooks":{"PreToolUse":[{"type":"command","command":"./mine.sh","timeout":5}]}}',
    ),
    ends_turn_on=("tool.before", "tool.after", "prompt.submit", "stop"),
)
