"""The hook that applies the `rules` of a registry, which the runner hands it as an option."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from hook_bridge import Command, Tool, ToolBeforeContext, ToolBeforeVerdict, ask, deny, hook
from hook_bridge_guards.calls.commands import runs_of, shell_tools
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.places import below, is_within


@hook
def team_rules(ctx: ToolBeforeContext) -> list[ToolBeforeVerdict]:
    paths.judge_from(ctx)
    call = _Call(ctx, ctx.options["rules"])
    return [
        (deny if rule["verdict"] == "deny" else ask)(rule["reason"], rule=rule["id"])
        for rule in ctx.options["rules"]
        if call.breaks(rule)
    ]


def _names_of(tool: Tool) -> Iterator[str]:
    yield tool.name
    if tool.kind == "mcp":
        server, name = tool.server, tool.tool
        yield from (name, f"{server}/{name}", f"mcp__{server}__{name}", f"mcp__{server}")


def _fits(name: str, glob: str) -> bool:
    """The first test rules out most globs, for far less than it costs to compile them."""
    plain = glob.partition("[")[0].replace("?", "*").split("*")
    return max(plain, key=len) in name and fnmatchcase(name, glob)


class _Call:
    """What one call does, worked out once for all rules."""

    def __init__(self, ctx: ToolBeforeContext, rules: list[dict[str, Any]]) -> None:
        self._tool, self._root = ctx.tool, ctx.project_dir
        self._names = list(_names_of(ctx.tool))
        self._commands: dict[str, list[Command]] = {}
        for command, _ in runs_of(ctx.tool):
            for name in {each.lower() for each in command.names}:
                self._commands.setdefault(name, []).append(command)
        tools: list[Tool] = [] if ctx.tool.kind == "shell" else [ctx.tool]
        tools += shell_tools(ctx.tool)
        self._deleted = [path for tool in tools for path in tool.deletes]
        self._paths = {
            "reads": [path for tool in tools for path in tool.reads],
            "writes": [path for tool in tools for path in tool.writes] + self._deleted,
            "deletes": self._deleted,
        }
        self._may_match = {kind: self._matches_any(kind, rules) for kind in self._paths}

    def breaks(self, rule: dict[str, Any]) -> bool:
        if "runs" in rule:
            return any(self._runs(each, rule.get("flags")) for each in rule["runs"])
        if "tool" in rule:
            return any(_fits(name, each) for name in self._names for each in rule["tool"])
        return any(self._touches(kind, rule[kind]) for kind in self._paths if kind in rule)

    def _runs(self, words: str, flags: list[str] | None) -> bool:
        path, *operands = words.split()
        program = paths.name_of(path)
        return any(
            each.runs(program, *operands) and (not flags or each.has_flag(*flags))
            for each in self._commands.get(program.lower(), ())
        )

    def _matches_any(self, kind: str, rules: list[dict[str, Any]]) -> bool:
        """One test of all rules' globs, which spares most calls a test for each rule."""
        globs = [glob for rule in rules for glob in rule.get(kind, ()) if glob[0] != "!"]
        named = self._paths[kind]
        return bool(globs and named) and self._tool.touches(*globs, among=named)

    def _touches(self, kind: str, globs: list[str]) -> bool:
        named = self._paths[kind]
        if not named:
            return False
        if self._may_match[kind] and self._tool.touches(*globs, among=named):
            return True
        # To remove or search a folder is to do so to all in it. A search of the whole project is
        # too usual to count.
        inside = (each for each in named if below(each, self._root))
        folders = list(inside) if kind == "reads" else self._deleted
        places = (self._folder_of(each) for each in globs) if folders else ()
        return any(is_within(place, each) for place in filter(None, places) for each in folders)

    def _folder_of(self, glob: str) -> str:
        """The folder that holds all that `glob` matches, as `db/x` for `db/x/*`, or else empty."""
        glob = glob.replace("\\", "/") if paths.on_windows() else glob
        fixed = posixpath.dirname(re.split(r"[*?[]", glob)[0]).strip("/")
        if not fixed or glob.startswith("!") or "/" not in glob.rstrip("/"):
            return ""
        return paths.located(fixed, self._root)
