from runner.harnesses.recorded.expect import *

CASES = {}  # It was never run. test_antigravity.py has payloads made from its documentation.

FACTS = Facts(
    shell_tool="run_command",
    can_ask=False,
    runs_hooks_in_root=False,
    script_tools={
        "": "run_command:CommandLine write_to_file:TargetFile replace_file_content:TargetFile"
        " call_mcp_tool:Arguments"
    },
    script_fields={},
    sound_file=(".agents/hooks.json", {"mine": one_hook("PreToolUse", "view_file")["hooks"]}),
    users_file=(
        ".agents/hooks.json",
        '{"mine":{"PreToolUse":[{"hooks":[{"command":"./mine.sh","timeout":5}]}]}}',
    ),
)
