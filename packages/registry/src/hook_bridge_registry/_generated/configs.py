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
                "timeout": "positive number",
                "args": "array",
                "async": "boolean",
                "if": "string",
                "statusMessage": "string",
                "matcher": "string",
            },
            "field_values": {"shell": ["bash", "powershell"], "onFailure": ["continue", "block"]},
            "gate_fields": {"onFailure": "block"},
            "name_field": "statusMessage",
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
                "timeout": "unsigned integer|null",
                "async": "boolean",
                "statusMessage": "string|null",
                "commandWindows": "string|null",
                "additionalContextLimit": "unsigned integer|null",
                "matcher": "string|null",
            },
            "field_values": {"onFailure": ["continue", "block"]},
            "gate_fields": {"onFailure": "block"},
            "event_fields": {
                "tool.before": {"additionalContextLimit": 0},
                "tool.after": {"additionalContextLimit": 0, "onFailure": "block"},
                "prompt.submit": {"additionalContextLimit": 0},
                "session.start": {"additionalContextLimit": 0},
                "subagent.start": {"additionalContextLimit": 0},
            },
            "name_field": "statusMessage",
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
    "copilot-cli": Config.model_validate(
        {
            "program": "copilot",
            "marks": [".github/hooks", ".github/copilot-instructions.md"],
            "file": ".github/hooks/hook-bridge.json",
            "other_files": ["**/*.json", "../copilot/settings.json"],
            "from_subfolder": True,
            "user_folder": ".copilot",
            "user_folder_variable": "COPILOT_HOME",
            "user_file": "hooks/hook-bridge.json",
            "shape": "flat",
            "shows_blocking_text": False,
            "new_file": {"version": 1},
            "strict_events": [],
            "handler_types": {"command": [], "http": ["url"], "prompt": ["prompt"]},
            "field_types": {
                "command": "string",
                "bash": "string",
                "timeout": "number",
                "timeoutSec": "number",
            },
            "spellings": {"command": "bash", "timeout": "timeoutSec"},
            "unportable": ["env", "exec"],
            "regex_matchers": True,
            "imports_stay": True,
            "switches": [
                {
                    "files": [
                        ".github/copilot/settings.local.json",
                        ".github/copilot/settings.json",
                        "~/settings.json",
                    ],
                    "path": "disableAllHooks",
                    "off": True,
                }
            ],
            "next_step": "Start `copilot`, and trust the folder. Until then it skips the hooks with no message.",
            "trust_check": "copilot_cli_trust",
        }
    ),
    "cursor": Config.model_validate(
        {
            "program": "cursor-agent",
            "marks": [".cursor", ".cursorrules"],
            "file": ".cursor/hooks.json",
            "user_folder": ".cursor",
            "user_file": "hooks.json",
            "shape": "flat",
            "new_file": {"version": 1},
            "required_keys": ["version"],
            "reads_groups": False,
            "follows_symlinks": False,
            "handler_types": {"command": ["command"], "prompt": ["prompt"]},
            "field_types": {"command": "string", "timeout": "number", "matcher": "string"},
            "regex_matchers": True,
            "posix_shell": False,
            "imports_stay": True,
            "next_step": "Trust the workspace. Our support is from documentation, not run: check that a guard holds.",
        }
    ),
    "gemini-cli": Config.model_validate(
        {
            "program": "gemini",
            "marks": [".gemini", "GEMINI.md"],
            "file": ".gemini/settings.json",
            "user_folder": ".gemini",
            "user_file": "settings.json",
            "name_field": "name",
            "comments": True,
            "strict_events": [],
            "handler_types": {"command": ["command"]},
            "field_types": {"command": "string", "timeout": "number"},
            "milliseconds_from": 0,
            "unportable": ["env"],
            "regex_matchers": True,
            "expands_variables": True,
            "imports_stay": True,
            "switches": [
                {
                    "files": [
                        "/etc/gemini-cli/settings.json",
                        ".gemini/settings.json",
                        "~/settings.json",
                    ],
                    "path": "hooksConfig.enabled",
                    "off": False,
                }
            ],
            "next_step": "Start `gemini` in the project's root, and trust the folder. With `--skip-trust` it runs no project hook.",
            "trust_check": "gemini_cli_trust",
        }
    ),
    "opencode": Config.model_validate(
        {
            "program": "opencode",
            "marks": [".opencode", "opencode.json", "opencode.jsonc"],
            "file": ".opencode/plugins/hook-bridge.js",
            "from_subfolder": True,
            "user_folder": ".config/opencode",
            "user_file": "plugins/hook-bridge.js",
            "shape": "plugin",
            "handler_types": {"command": ["command"]},
            "field_types": {"timeout": "number"},
            "imports_stay": True,
            "next_step": "Restart it to load the plugin. With `--pure` it loads none.",
        }
    ),
    "qwen-code": Config.model_validate(
        {
            "program": "qwen",
            "marks": [".qwen", "QWEN.md"],
            "file": ".qwen/settings.json",
            "user_folder": ".qwen",
            "user_file": "settings.json",
            "name_field": "name",
            "new_file": {"$version": 4},
            "comments": True,
            "bom": True,
            "strict_events": [],
            "handler_types": {"command": ["command"], "http": ["url"], "prompt": ["prompt"]},
            "field_types": {"command": "string", "timeout": "number"},
            "milliseconds_from": 1000,
            "carries": ["async", "statusMessage"],
            "unportable": ["env"],
            "regex_matchers": True,
            "expands_variables": True,
            "imports_stay": True,
            "switches": [
                {
                    "files": [
                        "/etc/qwen-code/settings.json",
                        ".qwen/settings.json",
                        "~/settings.json",
                    ],
                    "path": "disableAllHooks",
                    "off": True,
                }
            ],
            "next_step": "Start `qwen` in the project's root: from a subfolder it reads no project hook.",
            "trust_check": "qwen_code_trust",
        }
    ),
}
