# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner._generated import (
    claude_code,
    cline,
    codex,
    copilot_cli,
    cursor,
    droid,
    gemini_cli,
    goose,
    kilo,
    kimi_code,
    mistral_vibe,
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
    "droid": droid.ADAPTER,
    "gemini-cli": gemini_cli.ADAPTER,
    "goose": goose.ADAPTER,
    "kilo": kilo.ADAPTER,
    "kimi-code": kimi_code.ADAPTER,
    "mistral-vibe": mistral_vibe.ADAPTER,
    "opencode": opencode.ADAPTER,
    "pi": pi.ADAPTER,
    "qwen-code": qwen_code.ADAPTER,
}
