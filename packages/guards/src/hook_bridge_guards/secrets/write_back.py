"""Finds a call that would write the mask into a file, as if it were the value."""

from hook_bridge import Tool
from hook_bridge_guards.calls.commands import shell_tools
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.masking import MASK, masked

_PROSE = (".md", ".mdx", ".rst", ".txt", ".log", ".adoc")


def damaged_file(tool: Tool, files: SecretFiles) -> str | None:
    if tool.kind == "file_write":
        for change in tool.changes:
            texts = (change.content or "", *(each.new for each in change.edits))
            if any(MASK in each for each in texts) and not _may_quote_it(change.path, files):
                return change.path
        return None
    paths: list[str] = []
    for each in shell_tools(tool):
        if MASK in each.command and not all(command.program == "git" for command in each.commands):
            paths += each.writes
    if (tool.kind == "mcp" or tool.kind == "other") and MASK in str(tool.arguments):
        paths += tool.writes
    return next((path for path in paths if not _may_quote_it(path, files)), None)


def _may_quote_it(path: str, files: SecretFiles) -> bool:
    """Notes may, and so may a file that does already, if neither has a secret to lose."""
    text = files.text(path) or ""
    is_about_it = path.lower().endswith(_PROSE) or MASK in text
    return is_about_it and not files.odds(path) and masked(text) == text
