"""Makes paths that are spelled as the SDK spells them, on whichever system the call is from.

A Windows path is `C:/Users/me/file`, also when Linux judges it, so `os.path.join` will not do.
"""

import os
import posixpath
from contextvars import ContextVar

from hook_bridge import PermissionRequestContext, ToolAfterContext, ToolBeforeContext, absolute_path

_windows_folder = ContextVar("windows_folder", default="")
_is_in_powershell = ContextVar("is_in_powershell", default=False)
_is_in_bash = ContextVar("is_in_bash", default=False)


def judge_from(ctx: ToolBeforeContext | ToolAfterContext | PermissionRequestContext) -> None:
    """Each guard first says where the call is from, which decides whose home `~` is."""
    cwd, tool = ctx.cwd, ctx.tool
    _windows_folder.set(cwd if cwd[1:3] == ":/" or cwd[:2] == "//" else "")
    _is_in_bash.set(tool.kind == "shell" and tool.dialect == "posix" and not tool.other_dialects)
    _is_in_powershell.set(tool.kind == "shell" and tool.dialect == "powershell")


def wildcards_match_dots() -> bool:
    """Whether `*` takes `.env` too, as it does on Windows outside Git Bash.

    Elsewhere PowerShell's does with `-Force`.
    """
    return not _is_in_bash.get() if on_windows() else _is_in_powershell.get()


def on_windows() -> bool:
    """Whether the call is from a Windows folder."""
    return bool(_windows_folder.get())


def is_windows(path: str) -> bool:
    """Not every path of such a call is: it may lie on another machine, or start with a variable."""
    return path[1:3] == ":/" or (path[:2] == "//" and on_windows())


def is_on_this_disk(path: str) -> bool:
    """To look at another machine's share would be to use the network, and to log in there."""
    if not is_windows(path):
        return os.name != "nt"
    share = "/".join(_windows_folder.get().lower().split("/")[:4])
    return os.name == "nt" and (path[0] != "/" or f"{path.lower()}/".startswith(f"{share}/"))


def home() -> str:
    if folder := _windows_folder.get():
        return absolute_path("~", folder)
    return posixpath.normpath(posixpath.expanduser("~"))


def windows_folder(variable: str) -> str:
    """One of Windows' own folders, such as `TEMP`."""
    return absolute_path(f"%{variable}%", _windows_folder.get() or "C:/")


def at_home(word: str) -> str:
    """The word with the home folder in the place of a leading `~`."""
    if word[:1] != "~":
        return word
    if on_windows():
        return home() + word[1:] if word[1:2] in ("", "/", "\\") else word
    return posixpath.expanduser(word) if word.isascii() or word[1] == "/" else word


def located(word: str, folder: str | None) -> str:
    """The absolute path that a word names, from a folder that may be unknown."""
    word = at_home(word)
    if on_windows() and (not folder or is_windows(folder) or word[1:2] == ":"):
        return absolute_path(word, folder if folder and is_windows(folder) else "C:/")
    return posixpath.normpath(posixpath.join(folder or "/", word))


def from_disk(path: str) -> str:
    """A path that the system has handed us."""
    return path.replace("\\", "/") if os.name == "nt" else path


def resolved(path: str) -> str:
    """The path with its symlinks followed, where the disk can be asked."""
    if not is_on_this_disk(path):
        return path
    found = os.path.realpath(path)
    return absolute_path(found, path) if os.name == "nt" else found


def parent(path: str) -> str:
    """The folder that holds the path. A root holds itself."""
    folder = posixpath.dirname(path)
    return f"{folder}/" if folder[1:] == ":" else folder


def name_of(word: str) -> str:
    """The last name in a word as written, which on Windows may have either separator."""
    return (word.replace("\\", "/") if on_windows() else word).rpartition("/")[2]
