# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_registry._generated.config import Config

CONFIGS = {
    "claude-code": Config.model_validate(
        {
            "program": "claude",
            "marks": [".claude", "CLAUDE.md"],
            "file": ".claude/settings.json",
            "local_file": ".claude/settings.local.json",
            "user_folder": ".claude",
            "user_folder_variable": "CLAUDE_CONFIG_DIR",
            "user_file": "settings.json",
            "bom": True,
            "setting_types": {
                "model": "string",
                "env": "object",
                "permissions": "object",
                "disableAllHooks": "boolean",
            },
            "strict_events": ["PreToolUse", "PermissionRequest"],
            "handler_types": {
                "command": ["command"],
                "http": ["url"],
                "mcp_tool": ["server", "tool"],
                "prompt": ["prompt"],
                "agent": ["prompt"],
            },
            "field_types": {
                "command": "string",
                "timeout": "number",
                "args": "array",
                "async": "boolean",
                "if": "string",
                "statusMessage": "string",
                "matcher": "string",
            },
            "field_values": {"shell": ["bash", "powershell"], "onFailure": ["continue", "block"]},
            "gate_fields": {"onFailure": "block"},
            "carries": ["async", "statusMessage"],
            "unportable": ["if", "asyncRewake"],
            "matcher_aliases": {"Agent": ["Task"]},
            "switches": [
                {
                    "files": [
                        "/etc/claude-code/managed-settings.json",
                        ".claude/settings.local.json",
                        ".claude/settings.json",
                        "~/settings.json",
                    ],
                    "path": "disableAllHooks",
                    "off": True,
                }
            ],
            "next_step": "In a terminal, no hook runs until you have trusted the folder.",
            "trust_check": "claude_code_trust",
        }
    ),
    "codex": Config.model_validate(
        {
            "program": "codex",
            "marks": [".codex"],
            "file": ".codex/hooks.json",
            "other_files": ["config.toml"],
            "from_subfolder": True,
            "user_folder": ".codex",
            "user_folder_variable": "CODEX_HOME",
            "user_file": "hooks.json",
            "duplicate_keys": False,
            "top_level_keys": ["hooks", "description"],
            "setting_types": {"description": "string|null"},
            "handler_types": {
                "command": ["command"],
                "mcp_tool": ["server", "tool"],
                "prompt": [],
                "agent": [],
            },
            "skipped_types": ["prompt", "agent"],
            "field_types": {
                "command": "string",
                "timeout": "integer|null",
                "async": "boolean",
                "statusMessage": "string|null",
                "commandWindows": "string|null",
                "additionalContextLimit": "integer|null",
                "matcher": "string|null",
            },
            "field_values": {"onFailure": ["continue", "block"]},
            "gate_fields": {"onFailure": "block"},
            "carries": ["async", "statusMessage"],
            "matcher_aliases": {"apply_patch": ["Edit", "Write"], "spawn_agent": ["Agent"]},
            "posix_shell": False,
            "trusts_by_position": True,
            "switches": [
                {
                    "files": [".codex/config.toml", "~/config.toml"],
                    "path": "features.hooks",
                    "off": False,
                }
            ],
            "next_step": "Start `codex`, trust the project, and trust the hooks in `/hooks`. Until then it skips them with no message.",
            "trust_check": "codex_trust",
        }
    ),
}
