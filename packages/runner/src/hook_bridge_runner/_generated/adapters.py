# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner._generated import (
    claude_code,
    codex,
    copilot_cli,
    cursor,
    gemini_cli,
    opencode,
    qwen_code,
)

ADAPTERS = {
    "claude-code": claude_code.ADAPTER,
    "codex": codex.ADAPTER,
    "copilot-cli": copilot_cli.ADAPTER,
    "cursor": cursor.ADAPTER,
    "gemini-cli": gemini_cli.ADAPTER,
    "opencode": opencode.ADAPTER,
    "qwen-code": qwen_code.ADAPTER,
}
