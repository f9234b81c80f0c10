# Generated from contract/ by `nox -s generate`. Do not edit.
REGISTRY_KEYS = {
    "tool.before": "PreToolUse",
    "permission.request": "PermissionRequest",
    "prompt.submit": "UserPromptSubmit",
    "tool.after": "PostToolUse",
    "stop": "Stop",
    "subagent.stop": "SubagentStop",
    "session.start": "SessionStart",
    "subagent.start": "SubagentStart",
    "session.end": "SessionEnd",
    "compact.before": "PreCompact",
    "compact.after": "PostCompact",
    "notification": "Notification",
}
