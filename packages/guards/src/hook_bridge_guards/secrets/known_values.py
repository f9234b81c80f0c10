"""Gathers the secrets that the output of one call could hold."""

import os

from hook_bridge import BoundaryError, Tool, ToolAfterContext
from hook_bridge_guards.calls.commands import shell_tools
from hook_bridge_guards.secrets import filters, searches, walks
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.secrets.setting_names import is_secret_name
from hook_bridge_guards.secrets.values import Value, under_secret_name
from hook_bridge_guards.targets.paths import on_windows

_MAX_NAMED = 20


def known_values(ctx: ToolAfterContext, files: SecretFiles) -> set[Value]:
    """Those of the environment, of the secret files nearby, and of any that the call reached."""
    # A search that we do not know, such as a script's, still names the files that it finds.
    bounds = (
        walks.WIDE
        if "/.env" in ctx.output or (on_windows() and "\\.env" in ctx.output)
        else walks.NEAR
    )
    paths = walks.walk(ctx.project_dir, files, bounds).paths
    try:
        named = ctx.tool.paths[:_MAX_NAMED]
        paths += _searched(ctx.tool, files)
    except BoundaryError:  # a command line past the limits of the analysis
        named = []
    folders = {ctx.tool.cwd, *map(os.path.dirname, named)}
    paths += walks.usual_files(_and_parents(folders, ctx.project_dir), files)
    paths += filter(files.odds, named)
    values = {value for path in set(paths) for value in files.values(path)}
    for name, text in os.environ.items():
        if len(text) >= 8 and text[0] != "/" and text[1:3] != ":\\" and is_secret_name(name):
            values.update(under_secret_name(name, text))
    return values


def _searched(tool: Tool, files: SecretFiles) -> list[str]:
    reaches = [searches.of_tool(tool)] if tool.kind == "search" and tool.pattern is not None else []
    for line in map(Line, shell_tools(tool)):
        for command, is_remote in line.runs:
            may_search = command.program in filters.PRINTERS or command.program == "git"
            if may_search and not is_remote and (reach := searches.of_command(command, line)):
                reaches.append(reach)
    return [path for reach in reaches for path in reach.secret_files(files).paths]


def _and_parents(folders: set[str], project: str) -> set[str]:
    found = set()
    for folder in folders:
        while folder.startswith(f"{project}/") and folder not in found:
            found.add(folder)
            folder = os.path.dirname(folder)
    return found | folders
