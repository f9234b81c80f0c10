"""The `secrets` guard: keeps credentials from being shown, sent or committed, and masks them."""

from collections.abc import Iterator

from hook_bridge import (
    Ask,
    Deny,
    ReplaceOutput,
    SearchTool,
    ToolAfterContext,
    ToolBeforeContext,
    hook,
    replace_output,
)
from hook_bridge_guards.calls.commands import shell_tools
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.guard import Finding, Guard, Option, objections
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import greps, rules, search_leaks, searches, write_back
from hook_bridge_guards.secrets.files import SecretFiles, shown_name
from hook_bridge_guards.secrets.known_values import known_values
from hook_bridge_guards.secrets.masking import MASK, masked
from hook_bridge_guards.secrets.shell_calls import ShellCall
from hook_bridge_guards.targets import paths

# Nothing declares what an MCP tool does, so we go by its name.
_LEAVES_CONTENTS = Regex(r"(?i)list|info|stat\b|exists|write|create|edit|delete|remove|move|append")
_UPLOADS = Regex(r"(?i)upload|attach|send|share|publish")
_GETS_A_SECRET = Regex(
    r"(?i)(?:get|read|reveal|access|show|fetch)[_-]?(?:secret|password|credential)s?(?:[_-]?value)?\Z"
)


@hook
@in_each_dialect
def keep_secrets(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    found = _findings(ctx, SecretFiles(ctx.project_dir, ctx.options))
    if ctx.tool.kind == "shell" and ctx.tool.dialect == "powershell":
        advice = rules.POWERSHELL_ADVICE
        found = ((rule._replace(advice=advice.get(rule, rule.advice)), how) for rule, how in found)
    return objections(found)


@hook
def mask_secrets(ctx: ToolAfterContext) -> list[ReplaceOutput]:
    paths.judge_from(ctx)
    if not ctx.output:
        return []
    text = masked(ctx.output, known_values(ctx, SecretFiles(ctx.project_dir, ctx.options)))
    return [replace_output(text, rule=rules.MASK.id)] if text != ctx.output else []


def _findings(ctx: ToolBeforeContext, files: SecretFiles) -> Iterator[Finding]:
    tool = ctx.tool
    if path := write_back.damaged_file(tool, files):
        yield rules.WRITE_MASK, f"This writes `{MASK}` into {shown_name(path)}."
    lines = shell_tools(tool)
    for line in lines:
        yield from ShellCall(line, files, ctx.output_replaceable).findings()
    if tool.kind == "search":
        yield from _search(tool, files, ctx.output_replaceable)
    elif tool.kind == "file_write":
        for change in tool.changes:
            if change.move_to and files.is_secret(change.path) and not files.odds(change.move_to):
                yield (
                    rules.SEND,
                    f"This moves {shown_name(change.path)} to a name that is not guarded.",
                )
    elif not lines:
        name = tool.tool if tool.kind == "mcp" else tool.name if tool.kind == "other" else ""
        if _GETS_A_SECRET.search(name):
            yield rules.PRINT, "This would show a stored secret."
        for path in filter(files.is_secret, tool.paths):
            if _UPLOADS.search(name):
                yield rules.SEND, f"This sends the secret file {shown_name(path)} elsewhere."
            elif not _LEAVES_CONTENTS.search(name):
                yield rules.READ_FILE, f"This would show the secret file {shown_name(path)}."


def _search(tool: SearchTool, files: SecretFiles, replaceable: str) -> Iterator[Finding]:
    if tool.pattern is None:  # it only lists names
        return
    reach = searches.of_tool(tool)
    if files.is_secret(reach.roots[0]):
        yield rules.READ_FILE, f"This would show the secret file {shown_name(reach.roots[0])}."
        return
    if tool.names_only:
        return
    path = search_leaks.aimed_at(reach, files, [tool.pattern], is_remote=False)
    if not path and replaceable == "never":  # a search tool that fails prints no lines
        test = greps.pattern_test([tool.pattern], any_case=True)
        found = reach.secret_files(files).paths
        path = next(
            (each for each in found if search_leaks.picks_a_secret(each, files, test)), None
        )
    if path:
        yield rules.SEARCH, f"This would show the secrets of {shown_name(path)}."


GUARD = Guard(
    "secrets",
    "Stops reading, printing or sending credentials, and masks them in the output of tools",
    (keep_secrets, mask_secrets),
    rules.RULES,
    {
        "alsoSecret": Option("list of strings", "Globs of more files that are secret"),
        "notSecret": Option("list of strings", "Globs of files that are not, whatever their names"),
    },
)
