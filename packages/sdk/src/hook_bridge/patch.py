"""Reads and writes the `apply_patch` format, in which some agents make every file change.

Shell analysis reads a patch that is given to the `apply_patch` program, and the runner reads one
that is given to a harness's tool. Each harness has its own parser, and those parsers can name
different files for one header, so `read` takes a `Dialect`.

`read` accepts all that such a parser accepts and more, and never fails. A patch that the harness
refuses changes nothing, but a path that we miss would go unjudged.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]

_HEADER = re.compile(r"\*\*\* (Add|Update|Delete) File: ?(.*)", re.DOTALL)
_ACTIONS = {"Add": "write", "Update": "edit", "Delete": "delete"}
_MOVE = "*** Move to:"
_END_OF_FILE = "*** End of File"
# The characters that Rust's `trim` removes. Python's `strip` would also remove \x1c to \x1f.
RUST_SPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)


def _as_url(written: str) -> str:
    """`apply_patch` handles paths as URLs, which lose tabs and CRs: `.e<tab>nv` is `.env`."""
    path = written.replace("\t", "").replace("\r", "")
    return path if written.startswith("/") else path.lstrip("/")


class Dialect(NamedTuple):
    """How one parser reads a patch. The defaults are those of the `apply_patch` program."""

    space: str = RUST_SPACE
    """The characters that the parser trims from a line."""
    line_end: str = r"\r?\n"
    """A regular expression for the end of a line."""
    path: Callable[[str], str] = _as_url
    """Finds the file that is meant, given the text after a header's colon and one space."""
    may_expand_tilde: bool = False
    """True for a parser of which it is not known that it takes a leading `~` for a plain name."""

    def file(self, written: str) -> str:
        path = self.path(written)
        return f"./{path}" if path[:1] == "~" and not self.may_expand_tilde else path


def read(patch: Any, dialect: Dialect) -> list[Json] | None:
    """The file changes in `patch`, in the form of the generic wire. None if it is not text."""
    if not isinstance(patch, str):
        return None
    files: list[tuple[str, str, list[str]]] = []
    action: str | None = None
    body: list[str] = []
    for line in re.split(dialect.line_end, patch.removesuffix("\n").removesuffix("\r")):
        if "*** " in line:
            # In an update, an indented header is a line of context.
            marker = (line.rstrip if action == "edit" else line.strip)(dialect.space)
            if header := _HEADER.match(marker):
                action, body = _ACTIONS[header[1]], []
                files.append((action, header[2], body))
                continue
            if marker == "*** End Patch":
                action, body = None, []
        body.append(line)
    return [_change(dialect, *file) for file in files]


def _change(dialect: Dialect, action: str, path: str, body: list[str]) -> Json:
    change: Json = {"action": action, "path": dialect.file(path)}
    if action == "write":
        change["content"] = "".join(f"{line[1:]}\n" for line in body if line.startswith("+"))
    elif action == "edit":
        change |= _update(dialect, body)
    return change


def _update(dialect: Dialect, body: list[str]) -> Json:
    update: Json = {}
    chunks: list[Json] = []
    for line in body:
        # Before the first chunk, some parsers take an indented move too, such as Copilot 1.0's.
        marker = (line.rstrip if chunks else line.strip)(dialect.space)
        if marker.startswith(_MOVE):
            target = marker.removeprefix(_MOVE).removeprefix(" ")
            update.setdefault("move_to", dialect.file(target))
            continue
        marker = line.rstrip(dialect.space)
        if marker == "@@" or marker.startswith("@@ "):
            chunks.append({"old": [], "new": []} | ({"anchor": marker[3:]} if marker[3:] else {}))
        elif marker == _END_OF_FILE and chunks:
            chunks[-1]["at_end"] = True
        elif line[:1] in " +-" and not (chunks and "at_end" in chunks[-1] and not marker):
            if not chunks:
                chunks.append({"old": [], "new": []})
            if not line.startswith("+"):
                chunks[-1]["old"].append(f"{line[1:]}\n")
            if not line.startswith("-"):
                chunks[-1]["new"].append(f"{line[1:]}\n")
    edits = [each | {"old": "".join(each["old"]), "new": "".join(each["new"])} for each in chunks]
    return update | {"edits": edits}


def write(changes: list[Json]) -> str:
    """Write a patch that makes `changes`. A patch can hold only whole lines."""
    verbs = {action: verb for verb, action in _ACTIONS.items()}
    lines = ["*** Begin Patch"]
    for change in changes:
        lines.append(f"*** {verbs[change['action']]} File: {change['path']}")
        if change.get("move_to"):
            lines.append(f"{_MOVE} {change['move_to']}")
        lines += _marked("+", change.get("content"))
        for edit in change.get("edits", ()):
            lines.append(f"@@ {edit['anchor']}" if edit.get("anchor") else "@@")
            lines += _marked("-", edit.get("old")) + _marked("+", edit.get("new"))
            if edit.get("at_end"):
                lines.append(_END_OF_FILE)
    return "\n".join([*lines, "*** End Patch", ""])


def _marked(mark: str, text: str | None) -> list[str]:
    return [mark + line for line in text.removesuffix("\n").split("\n")] if text else []
