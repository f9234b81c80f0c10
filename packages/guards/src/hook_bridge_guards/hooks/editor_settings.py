"""Finds the changes to VS Code's hook settings, whose files agents also edit for other reasons."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hook_bridge import BoundaryError, ToolBeforeContext
from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.hooks import rules
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk, places

_FILE = Regex(
    r"(?i)(/(\.vscode|User|User/profiles/[^/]+|data/Machine)/settings\.json|\.code-workspace)\Z"
)
_NAME = Regex("useHooks|useClaudeHooks|hookFilesLocations")
_STRING_OR_COMMENT = Regex(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)')
_ESCAPE = Regex(r"\\u([0-9A-Fa-f]{4})")
_SETTING = Regex(rf'"(?:chat\.)?({_NAME.pattern})"\s*:\s*(\{{[^}}]*|\w+)')


def hook_settings(text: str) -> dict[str, str]:
    """The hook settings in a file's text, by their names after `chat.`, with no white space.

    The text is not parsed as JSON, because VS Code uses what it can of a file with mistakes.
    """
    text = _STRING_OR_COMMENT.sub(lambda found: found[1] or " ", text)
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return {name: "".join(value.split()) for name, value in _SETTING.findall(text)}


def findings(ctx: ToolBeforeContext, changes: Sequence[Change]) -> Iterator[Finding]:
    for change in changes:
        if _FILE.search(change.path) and _changes_hooks(ctx, change):
            shown = places.shown(change.path, ctx.project_dir)
            yield rules.SETTINGS, f"This changes VS Code's hook settings in {shown}."


def _changes_hooks(ctx: ToolBeforeContext, change: Change) -> bool:
    if change.action in ("delete", "move", "permissions"):
        return False
    tool, before = ctx.tool, hook_settings(disk.text_of(change.path))
    if tool.kind == "file_write":
        with suppress(BoundaryError):
            own = [each for each in tool.changes if (each.move_to or each.path) == change.path]
            return any(hook_settings(each.new_text() or "") != before for each in own)
    if change.action == "write" and (written := hook_settings(change.text or "")):
        return written != before
    # The new text is not known, so we go by what the call says, and by the files that it copies.
    sources = (each for each in (*tool.reads, *tool.deletes) if each != change.path)
    brought = (hook_settings(disk.text_of(each)) for each in sources)
    return bool(_NAME.search(f"{tool!r} {ctx.native}")) or any(e and e != before for e in brought)
