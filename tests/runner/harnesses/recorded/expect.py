"""What the tests expect of each harness, and the shorthand in which its module here says so.

Each module has `CASES`, what its recordings must decode to, and `FACTS`. Both are read off the
recordings and the harness's documentation, and never off its mapping, which they are there to check.
"""

from dataclasses import dataclass, field
from importlib import import_module

from hook_bridge_runner.harnesses import ADAPTERS

P = "/home/dev/project"
SKIPPED = "a firing that does not mean this event"
UNREADABLE = "a call that lacks its input, which a gate denies"


@dataclass(kw_only=True)
class Facts:
    """The values that tests of all harnesses need for one of them."""

    shell_tool: str
    """Its name for the tool that runs a command."""
    can_ask: bool
    """Whether a hook can make it ask the user before a tool call."""
    runs_hooks_in_root: bool
    """Whether it starts a project's scripts itself, and always in the project's root."""
    script_tools: dict[str, str]
    """What its scripts are given for a shell call, a write, an edit and an MCP call.

    Each of the four is the tool's name, a colon, and the key of the input that holds the subject.
    The key of this dict is the native event, or "" for the usual one.
    """
    script_fields: dict | None
    """A value for each handler field of its own. None if users write no scripts for it."""
    sound_file: tuple[str, dict] | None
    """The JSON file that gets our entries, and a valid content with a hook. None if not JSON."""
    users_file: tuple[str, str] | None = None
    """A file with a hook `./mine.sh` before a tool, of five seconds, if imports stay on it."""
    unclear_calls: tuple[str, ...] = ()
    """Those of "write", "edit" and "mcp" that its payloads do not fully describe."""
    names_mcp_server: bool = True
    """Whether the payload of an MCP call names the server."""
    ends_turn_on: tuple[str, ...] = ()
    """The events, up to `stop`, on which `"continue": false` ends its turn."""
    admin_folders: tuple[str, ...] = ()
    """The administrator's folder on Linux, macOS and Windows, with no leading slash."""
    admin_switches: tuple[tuple[str, str], ...] = ()
    """Files in that folder, each with a text that turns hooks off."""
    patch: tuple[str, str, str] | None = None
    """If it has a patch tool: the native event, a recording, and the path of the patch in it."""
    added_by_plugin: dict = field(default_factory=dict)
    """The fields that our plugin adds to a payload, and that the recordings lack."""


def expected(harness):
    """The harness's own module in this folder."""
    return import_module(f"{__package__}.{harness.replace('-', '_')}")


def facts(name):
    """One field of `Facts`, by harness."""
    return {harness: getattr(expected(harness).FACTS, name) for harness in ADAPTERS}


def stated(name):
    """One field of `Facts`, for the harnesses on which it is true or not empty."""
    return {harness: value for harness, value in facts(name).items() if value}


def one_hook(native_event, matcher):
    """Settings in Claude Code's shape, with one hook of the user's."""
    handler = {"type": "command", "command": "./mine.sh", "timeout": 5000}
    return {"hooks": {native_event: [{"matcher": matcher, "hooks": [handler]}], "SessionStart": []}}


COMMENTED = """// mine
{
\t"theme": "dark", /* stays */
\t"hooks": {
\t\t// the guard
\t\t"%s": [{"matcher": "run_shell_command", "hooks": [
\t\t\t{"type": "command", "command": "./mine.sh", "timeout": 5000} // slow
\t\t]}] // last
\t}
}"""


def before(tool, **fields):
    return {"event": "tool.before", "tool": tool, **fields}


def permission(tool, **fields):
    return {"event": "permission.request", "tool": tool, **fields}


def after(tool, output, failed=False, **fields):
    return {"event": "tool.after", "tool": tool, "output": output, "failed": failed, **fields}


def event(name, **fields):
    return {"event": name, **fields}


def sh(command, cwd=P):
    return {"kind": "shell", "command": command, "cwd": cwd}


def read(name):
    return {"kind": "file_read", "path": f"{P}/{name}"}


def files(*changes):
    return {"kind": "file_write", "changes": list(changes)}


def written(name, content):
    return {"action": "write", "path": f"{P}/{name}", "content": content}


def edited(name, old, new, move_to=None, **edit):
    change = {"action": "edit", "path": f"{P}/{name}", "edits": [{"old": old, "new": new, **edit}]}
    return change | {"move_to": move_to and f"{P}/{move_to}"}


def deleted(name):
    return {"action": "delete", "path": f"{P}/{name}"}


def grep(pattern):
    return {"kind": "search", "pattern": pattern, "glob": None}


def glob(pattern):
    return {"kind": "search", "pattern": None, "glob": pattern}


def fetch(url):
    return {"kind": "web_fetch", "url": url}


def mcp(tool="echo"):
    return {"kind": "mcp", "server": "demo", "tool": tool, "arguments": {"text": "hi"}}


def agent(prompt, agent_type=None):
    return {"kind": "agent", "prompt": prompt, "agent_type": agent_type}


def other(name, **arguments):
    return {"kind": "other", "name": name, "arguments": arguments}


class Has:
    """Equal to any text that holds this text."""

    def __init__(self, text):
        self.text = text

    def __eq__(self, other):
        return self.text in other

    def __repr__(self):
        return f"Has({self.text!r})"
