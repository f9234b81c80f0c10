# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_runner._generated import claude_code, codex

ADAPTERS = {
    "claude-code": claude_code.ADAPTER,
    "codex": codex.ADAPTER,
}
