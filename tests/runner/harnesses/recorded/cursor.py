from runner.harnesses.recorded.expect import *

CASES = {}  # It was never run. test_cursor.py has the payloads from its documentation.

OWN_HOOK = {"command": "./mine.sh", "matcher": "Shell", "timeout": 5}
FACTS = Facts(
    shell_tool="Shell",
    can_ask=False,
    runs_hooks_in_root=True,
    script_tools={"": "Shell:command Write:file_path Write:file_path MCP:query:q"},
    script_fields={"failClosed": True, "loop_limit": 2},
    sound_file=(".cursor/hooks.json", {"version": 1, "hooks": {"preToolUse": [OWN_HOOK]}}),
    users_file=(
        ".cursor/hooks.json",
        '{"version":1,"hooks":{"beforeShellExecution":[{"command":"./mine.sh","timeout":5}]}}',
    ),
    unclear_calls=("mcp", "edit"),  # it names no server, and reports an edit as a write
    names_mcp_server=False,
)
