"""Anchors a script's command to the project's root, and undoes the anchoring on import.

An anchored command works from any folder, and in a project whose path has spaces.
"""

import posixpath
import re
import shlex

from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_registry.model.entries import NativeEntry
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.native_scripts import command_line


def anchored(harness: Harness, handler: Json) -> Json:
    """A script's handler in the form that the script's own harness gets."""
    if handler.get("type") != "command" or not isinstance(line := handler.get("command"), str):
        return handler
    if _is_exec_form(harness, handler):
        words = [line, *handler["args"]]
        relative = command_line.relative_words(list(map(str, words)))
        for index in relative if harness.adapter.hooks_wander else [0] * line.startswith("./"):
            words[index] = _anchored_word(harness, words[index])
        return handler | {"command": words[0], "args": words[1:]}
    if _is_posix(handler):
        line = command_line.quote_folders(line, harness.adapter, natively=True)
    if _has_own_folder(harness, handler):
        return handler | {"command": line}
    if harness.scope.user:
        line = command_line.anchor_script(line, harness.anchor)
    elif _is_posix(handler) and _needs_the_root(harness, line):
        line = _to_the_root(harness) + line
    elif line.startswith("./"):
        line = harness.anchor + line
    return handler | {"command": line}


def unanchored(harness: Harness, handler: Json) -> Json:
    """Undo `anchored`. A handler that `anchored` would not have written stays unchanged."""
    if not isinstance(line := handler.get("command"), str):
        return handler
    if moved := _from_beside_file(harness, line):
        return handler | {"command": moved}
    if _is_exec_form(harness, handler):
        command, *args = (_plain_word(harness, each) for each in (line, *handler["args"]))
        plain = handler | {"command": command, "args": args}
    else:
        line = line.removeprefix(_to_the_root(harness))
        if harness.scope.user or line.startswith(f"{harness.anchor}./"):
            line = line.replace(f"{harness.anchor}./", "./", 1)
        plain = handler | {"command": command_line.unquote_folders(line, harness.adapter)}
    return plain if anchored(harness, plain) == handler else handler


def anchored_command(harness: Harness, entry: NativeEntry) -> str | None:
    """The command line that an adopted entry should have, or None if the entry's own is sound.

    For an entry with `args`, the line replaces the `args` too.
    """
    handler = {"type": "command"} | entry.handler
    if own := handler.get(harness.config.spellings.get("command", "")):
        handler["command"] = own
    if handler["type"] != "command" or not isinstance(line := handler.get("command"), str):
        return None
    if entry.call or not _is_posix(handler) or _from_beside_file(harness, line):
        return None
    if _is_exec_form(harness, handler):
        if not harness.adapter.hooks_wander or (sound := anchored(harness, handler)) == handler:
            return None
        return shell_form(sound["command"], sound["args"], harness.adapter.project_variable)
    quoted = command_line.quote_folders(line, harness.adapter, natively=True)
    # In the user's own file, a relative path means the current project.
    if harness.scope.user:
        return None if quoted == line else quoted
    is_unanchored = harness.adapter.hooks_wander and command_line.relative_paths(line)
    return str(anchored(harness, handler)["command"]) if is_unanchored or quoted != line else None


def shell_form(command: str, args: object, variable: str | None) -> str:
    """One shell line for a command and its `args`.

    A harness runs a command with `args` without a shell, and fills in only the project's variable.
    """
    if not isinstance(args, list):
        return command
    marker = f"${{{variable}}}"
    words = (str(word).split(marker) for word in (command, *args))
    return " ".join(f'"{marker}"'.join(map(shlex.quote, parts)) for parts in words)


def _from_beside_file(harness: Harness, line: str) -> str | None:
    """A line whose paths start at the folder of the hooks file, worded from the project's root."""
    if harness.config.beside_file is None:
        return None
    folder = harness.scope.name(harness.scope.native_file(harness.config).parent)
    start = shlex.quote(posixpath.join(".", folder))
    if re.fullmatch(r"[\w.][\w./-]*", line) and ("/" in line or _is_lone(harness)):
        return f"{start}/{line.removeprefix('./')}"
    is_moved = not _is_lone(harness) and command_line.relative_paths(line)
    return f"cd {start} && {line}" if is_moved else None


def _is_lone(harness: Harness) -> bool:
    return harness.config.beside_file == "lone_path"


def _is_exec_form(harness: Harness, handler: Json) -> bool:
    has_variable = harness.adapter.project_variable and not harness.scope.user
    return bool(isinstance(handler.get("args"), list) and has_variable)


def _is_posix(handler: Json) -> bool:
    return handler.get("shell") in (None, "bash")


def _has_own_folder(harness: Harness, handler: Json) -> bool:
    return "cwd" in harness.config.field_types and handler.get("cwd") not in (None, "", ".", "./")


def _needs_the_root(harness: Harness, line: str) -> bool:
    """Whether the line has a relative path that the anchor of a leading `./` would not mend."""
    if not harness.adapter.hooks_wander:
        return False
    return any(start or not line.startswith("./") for start in command_line.relative_paths(line))


def _to_the_root(harness: Harness) -> str:
    # After a failed `cd` dash would exit 2, which makes a stop hook keep the agent going.
    return f"cd {harness.anchor} || exit 1; "


def _anchored_word(harness: Harness, word: object) -> object:
    """Anchor one word.

    A second slash marks a path that had no `./`, so that `_plain_word` can restore the path.
    """
    if not isinstance(word, str) or word.startswith("-"):
        return word
    return f"${{{harness.adapter.project_variable}}}/{'' if word.startswith('./') else '/'}{word}"


def _plain_word(harness: Harness, word: object) -> object:
    root = f"${{{harness.adapter.project_variable}}}/"
    if isinstance(word, str) and word.startswith((f"{root}./", f"{root}/")):
        return word.removeprefix(root).removeprefix("/")
    return word
