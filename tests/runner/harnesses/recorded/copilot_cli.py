from runner.harnesses.recorded.expect import *

SUBAGENT = {"agent_id": "fe83a246-e720-4370-bc4c-b70f4d0414e4", "agent_type": "explore"}
FETCH = fetch("http://127.0.0.1:43417/page")
CALLS = {
    "apply_patch": (files(written("added.txt", "hello\n")), Has("Added 1 file")),
    "bash": (sh("echo hello"), Has("hello\n<shellId: 0")),
    "bash-in-subagent": (sh("echo from-subagent"), Has("from-subagent")),
    "create": (files(written("notes.txt", "one\n")), Has("Created file")),
    "edit": (files(edited("notes.txt", "one", "two")), Has("updated with changes")),
    "glob": (glob("*.txt"), "./notes.txt"),
    "grep": (grep("two"), "./notes.txt"),
    "mcp": (mcp(), "echo: hi"),
    "rg": (grep("hello"), "./added.txt"),
    "task": (agent("List the files here", "explore"), "done"),
    "view": (read("notes.txt"), "one\n"),
}


def touched(name):
    return files({"action": "edit", "path": f"{P}/{name}"})


# Each of these was recorded in both dialects.
CAMEL = {
    **{f"preToolUse.{name}": before(tool) for name, (tool, _) in CALLS.items()},
    **{f"postToolUse.{name}": after(tool, output) for name, (tool, output) in CALLS.items()},
    "preToolUse.web_fetch": before(FETCH),
    "postToolUse.bash-exit-3": after(sh("touch made; exit 3"), Has("exit code 3"), True),
    "postToolUseFailure.view": after(read("missing.txt"), "Path does not exist", True),
    "postToolUseFailure.web_fetch": after(FETCH, Has("blocked address"), True),
    "permissionRequest.apply_patch": permission(touched("added.txt")),
    "permissionRequest.bash": permission(sh("echo hello")),
    "permissionRequest.bash-in-subagent": permission(sh("echo from-subagent")),
    "permissionRequest.create": permission(touched("notes.txt")),
    "permissionRequest.edit": permission(touched("notes.txt")),
    "permissionRequest.mcp": permission(mcp()),
    "permissionRequest.web_fetch": permission(FETCH),
    "notification.shell_completed": event(
        "notification", topic="shell_completed", message=Has("Wait")
    ),
    "sessionEnd.error": event("session.end", reason="error"),
}
PROMPT = event("prompt.submit", prompt="go")
STOP = event("stop", continued=False)
START = event("session.start", source="startup")
END = event("session.end", reason="complete")
COMPACT = event("compact.before", trigger="manual", instructions="")
SUBAGENT_START = event("subagent.start", **SUBAGENT)
SUBAGENT_STOP = event("subagent.stop", last_message="done", continued=False, **SUBAGENT)

CASES = {
    **CAMEL,
    **{name[0].upper() + name[1:].replace(".", ".pascal-"): case for name, case in CAMEL.items()},
    **{
        f"PreToolUse.claude-settings-{name}": CAMEL[f"preToolUse.{name}"]
        for name in ("bash", "create")
    },
    **{
        f"PostToolUse.claude-settings-{name}": CAMEL[f"postToolUse.{name}"]
        for name in ("bash", "create")
    },
    **dict.fromkeys(
        ["userPromptSubmitted", "UserPromptSubmit.pascal", "UserPromptSubmit.claude-settings"],
        PROMPT,
    ),
    **dict.fromkeys(["agentStop", "Stop.pascal", "Stop.claude-settings"], STOP),
    **dict.fromkeys(["sessionStart", "SessionStart.pascal", "SessionStart.claude-settings"], START),
    **dict.fromkeys(["sessionEnd", "SessionEnd.pascal"], END),
    **dict.fromkeys(["preCompact", "PreCompact.pascal"], COMPACT),
    **dict.fromkeys(["subagentStart", "SubagentStart.pascal"], SUBAGENT_START),
    **dict.fromkeys(["subagentStop", "SubagentStop.pascal"], SUBAGENT_STOP),
    **dict.fromkeys(
        ["userPromptSubmitted.in-subagent", "UserPromptSubmit.pascal-in-subagent"], SKIPPED
    ),
    **dict.fromkeys(["agentStop.in-subagent", "Stop.pascal-in-subagent"], SKIPPED),
    "agentStop.continued": event("stop", continued=True),
    "sessionEnd.user_exit": event("session.end", reason="user_exit"),
    "notification.permission_prompt": event(
        "notification", topic="permission_prompt", message="ASKWHY"
    ),
}

OWN_HOOK = {"type": "command", "bash": "./mine.sh", "timeoutSec": 5}
FACTS = Facts(
    shell_tool="bash",
    can_ask=True,
    runs_hooks_in_root=True,
    script_tools={
        "": "bash:command create:path edit:path my-db-query:q",
        "PreToolUse": "Bash:command Write:path Edit:path my-db-query:q",
    },
    script_fields={"cwd": "sub", "env": {"A": "1"}, "exec": "prog", "powershell": "dir"},
    sound_file=(
        ".github/hooks/hook-bridge.json",
        {"version": 1, "hooks": {"preToolUse": [OWN_HOOK]}},
    ),
    users_file=(
        ".github/hooks/mine.json",
        '{"version":1,"hooks":{"PreToolUse":[{"bash":"./mine.sh","timeoutSec":5}]}}',
    ),
    unclear_calls=("mcp",),  # the name does not split plainly into a server and a tool
    patch=("preToolUse", "preToolUse.apply_patch", "toolArgs"),
)
