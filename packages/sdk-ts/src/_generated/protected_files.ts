// Generated from contract/ by `nox -s generate`. Do not edit.
/**
 * The files and folders through which hooks can be changed or turned off, on any harness.
 *
 * Each is a glob pattern. One that starts with `~/` is in the home folder, and any other is in
 * the project's root. A folder stands for everything in it.
 */
export const PROTECTED_FILES: readonly string[] = [
  "agnos.json",
  ".agnos",
  "~/.config/hook-bridge",
  "~/.local/state/hook-bridge",
  "~/.cache/hook-bridge",
  "~/AppData/Roaming/hook-bridge",
  "~/AppData/Local/hook-bridge",
  "~/.claude/settings.json",
  ".claude/settings*.json",
  ".cline/plugins",
  "~/.cline/plugins",
  "~/.cline/data/settings/global-settings.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  "~/.codex/hooks.json",
  "~/.codex/config.toml",
  ".github/hooks",
  "~/.copilot/hooks",
  ".github/copilot/settings*.json",
  "~/.copilot/settings.json",
  ".cursor/hooks.json",
  "~/.cursor/hooks.json",
  ".factory/settings.json",
  ".factory/hooks.json",
  ".factory/hooks/hooks.json",
  "~/.factory/settings.json",
  "~/.factory/hooks.json",
  "~/.factory/hooks/hooks.json",
  ".gemini/settings.json",
  "~/.gemini/settings.json",
  ".agents/plugins/*/hooks/hooks.json",
  "~/.agents/plugins/hook-bridge-user/hooks/hooks.json",
  "~/.config/goose/config.yaml",
  "~/.config/goose/settings.json",
  ".config/goose/settings*.json",
  ".kilo/plugins",
  "~/.config/kilo/plugins",
  ".kilo/plugin",
  ".kilocode/plugins",
  "~/.kimi-code/config.toml",
  ".vibe/hooks.toml",
  "~/.vibe/hooks.toml",
  "~/.vibe/trusted_folders.toml",
  ".opencode/plugins",
  "~/.config/opencode/plugins",
  ".pi/extensions",
  "~/.pi/agent/extensions",
  ".pi/settings.json",
  "~/.pi/agent/settings.json",
  "~/.pi/agent/trust.json",
  ".qwen/settings.json",
  "~/.qwen/settings.json",
];

/** Each variable that moves some of those files, and the folder that it replaces. */
export const MOVED_BY: readonly (readonly [string, string])[] = [
  ["XDG_CONFIG_HOME", "~/.config"],
  ["XDG_STATE_HOME", "~/.local/state"],
  ["XDG_CACHE_HOME", "~/.cache"],
  ["APPDATA", "~/AppData/Roaming"],
  ["LOCALAPPDATA", "~/AppData/Local"],
  ["CLAUDE_CONFIG_DIR", "~/.claude"],
  ["CLINE_DIR", "~/.cline"],
  ["CODEX_HOME", "~/.codex"],
  ["COPILOT_HOME", "~/.copilot"],
  ["KIMI_CODE_HOME", "~/.kimi-code"],
  ["VIBE_HOME", "~/.vibe"],
  ["PI_CODING_AGENT_DIR", "~/.pi/agent"],
  ["QWEN_HOME", "~/.qwen"],
];

/** The variables that name one more such file, in place of an administrator's. */
export const NAMED_BY: readonly string[] = ["GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", "QWEN_CODE_SYSTEM_SETTINGS_PATH", "QWEN_CODE_SYSTEM_DEFAULTS_PATH"];
