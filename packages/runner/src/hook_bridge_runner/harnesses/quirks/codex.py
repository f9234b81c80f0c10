"""The quirks of Codex."""

from hook_bridge_runner.harnesses.quirks import shared

patch = shared.patch_codec()
"""Codex 0.177 reads a patch as its `apply_patch` program does, which is the default dialect."""
