"""Rebuilds a tool call from what the ledger keeps of it."""

from collections.abc import Sequence

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_work._generated.records import Call, Step


def is_a_call(step: Step) -> bool:
    return step.kind not in ("work", "event") and step.harness in ADAPTERS


def context_of(step: Step) -> Json | None:
    """The step's `tool.before` Context as JSON, or None if redaction has changed the call.

    What is never kept is empty: a file's text, a search's pattern, and most arguments.
    """
    call = step.original or step
    if call.is_altered or (tool := _tool(call)) is None:
        return None
    return {
        "event": "tool.before",
        "session_id": step.id,  # so that each call starts with an empty state
        "harness": step.harness,
        "project_dir": step.project,
        "cwd": call.cwd or step.project,
        "tool": {"kind": call.kind, "name": call.name, **tool},
    }


def recorded_outcome(step: Step, hooks: Sequence[str] = ()) -> str:
    """What the hooks with these commands, or else all, said before the call."""
    said = {
        each.outcome
        for each in step.hooks
        if each.event == "tool.before"
        if not hooks
        or any(each.hook == hook or each.hook.startswith(f"{hook} (") for hook in hooks)
    }
    return next((each for each in ("deny", "ask", "modify") if each in said), "pass")


def _tool(call: Call | Step) -> Json | None:
    """The fields of the call's own kind."""
    first = call.paths[0] if call.paths else None
    match call.kind:
        case "shell" if call.command is not None:
            return {"command": call.command, "dialect": call.dialect or "posix"}
        case "file_read" if first:
            return {"path": first}
        case "file_write" if call.changes:
            return {"changes": [each.model_dump(exclude_none=True) for each in call.changes]}
        case "search":
            return {"path": first, "glob": call.glob}
        case "web_fetch" if call.command:
            return {"url": call.command}
        case "web_search":
            return {"query": ""}
        case "mcp":
            names = {"server": call.mcp_server or "", "tool": call.mcp_tool or call.name}
            return names | {"arguments": {"paths": call.paths} if call.paths else {}}
        case "agent":
            return {"agent_type": call.agent_type}
        case "other":
            return {"arguments": {"paths": call.paths} if call.paths else {}}
    return None
