# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner._generated import (
    claude_code,
    cline,
    codex,
    copilot_cli,
    cursor,
    gemini_cli,
    kilo,
    opencode,
    pi,
    qwen_code,
)

ADAPTERS = {
    "claude-code": claude_code.ADAPTER,
    "cline": cline.ADAPTER,
    "codex": codex.ADAPTER,
    "copilot-cli": copilot_cli.ADAPTER,
    "cursor": cursor.ADAPTER,
    "gemini-cli": gemini_cli.ADAPTER,
    "kilo": kilo.ADAPTER,
    "opencode": opencode.ADAPTER,
    "pi": pi.ADAPTER,
    "qwen-code": qwen_code.ADAPTER,
}
