"""Shorthand for what a recording must decode to. Each case is read off the recording itself."""

P = "/home/dev/project"
SKIPPED = "a firing that does not mean this event"
UNREADABLE = "a call that lacks its input, which a gate denies"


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
