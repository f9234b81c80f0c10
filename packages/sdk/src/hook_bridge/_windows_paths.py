"""Reads a path by Windows' rules, on any host, and spells it one way: `C:/Users/me/.env`.

With `/` for a separator, a hook that was written for Linux holds on Windows, which opens such a
path too. A share is `//server/share/file`, and a raw device `//./PhysicalDrive0`.
"""

import os
import re

_WINDOWS = re.compile(r"[\\/]?[A-Za-z]:[\\/]|/[A-Za-z]:\Z|\\\\|//[^/]+/[^/]")
_GIT_BASH_DRIVE = re.compile(r"/[A-Za-z](/|\Z)")
_LONG_FORM = re.compile(r"(?i)(?://[?.]|/\?\?)/(?:(unc/)|(?=[a-z]:))")
_DRIVE = re.compile(
    r"(?i)(?:/|/mnt/|/cygdrive/)([a-z]):?(?=/|\Z)|([a-z]):(?=/)"
    r"|//(?:localhost|127\.0\.0\.1)/([a-z])\$(?=/|\Z)"
)
_SHARE = re.compile(r"//[^/]+/*[^/]*")
_DRIVE_ALONE = re.compile(r"[A-Za-z]:")
_STREAM_TYPE = re.compile(r"(?i):[^:]*:\$(data|index_allocation)\Z")
_DEVICE = re.compile(r"(?i)([\\/]{2}\.[\\/])?(nul|con|conin\$|conout\$):?")
_HOME = re.compile(r"(?i)[a-z]:/users/[^/]+")
_VARIABLE = re.compile(
    r"(?:%([\w()]+)%|(?i:\$\{env:([\w()]+)\}|\$\(\$env:(\w+)\)|\$env:(\w+))"
    r"|\$\{?([A-Z]+|[Hh]ome)\}?)(?=[\\/%$]|\Z)"
)
_USUAL_FOLDERS = {
    "USERPROFILE": "~",
    "HOME": "~",
    "APPDATA": "~/AppData/Roaming",
    "LOCALAPPDATA": "~/AppData/Local",
    "TEMP": "~/AppData/Local/Temp",
    "TMP": "~/AppData/Local/Temp",
    "ONEDRIVE": "~/OneDrive",
    "PUBLIC": "C:/Users/Public",
    "PROGRAMDATA": "C:/ProgramData",
    "ALLUSERSPROFILE": "C:/ProgramData",
    "PROGRAMFILES": "C:/Program Files",
    "PROGRAMW6432": "C:/Program Files",
    "PROGRAMFILES(X86)": "C:/Program Files (x86)",
    "SYSTEMROOT": "C:/Windows",
    "WINDIR": "C:/Windows",
}


def is_windows(folder: str) -> bool:
    """Whether the paths of a call made from `folder` are read by Windows' rules."""
    if _WINDOWS.match(folder):
        # Elsewhere `//tmp/a` is `/tmp/a`. A share has that form too, once we have spelled it.
        return os.name == "nt" or folder[:2] != "//" or not _starts_on_this_disk(folder)
    if os.name != "nt" or folder[:1] != "/":
        return os.name == "nt"
    # A call comes from a drive that exists. A test's `/p` means the same on every host.
    return bool(_GIT_BASH_DRIVE.match(folder)) and os.path.isdir(f"{folder[1]}:/")


def _starts_on_this_disk(folder: str) -> bool:
    return os.path.isdir("/" + folder.split("/")[2]) or "/../" in folder


def is_device(word: str) -> bool:
    """Whether the word is `NUL` or the console, and so no file."""
    return bool(_DEVICE.fullmatch(word))


def is_absolute(path: str) -> bool:
    """Whether the path means the same from every folder of a drive."""
    return path[:1] in ("/", "\\") or path[1:3] in (":/", ":\\") or path[:2] in ("~", "~/", "~\\")


def absolute(path: str, folder: str) -> str:
    """The path from `folder`. A leading `~`, or a variable such as `%TEMP%`, is filled in."""
    root, names = _joined(folder, "", [])
    if not _WINDOWS.match(folder) and not _split(folder)[0]:  # only on Windows itself
        root, names = _joined(folder, *_joined(os.getcwd(), "", []))
    return _spelled(*_joined(_filled_in(path, folder), root, names))


def home(folder: str) -> str:
    """The user's home. On another host, that is the one that holds `folder`, if any does."""
    if _WINDOWS.match(given := os.environ.get("USERPROFILE", "")):
        return _clean(given)
    return found[0] if (found := _HOME.match(_clean(folder))) else "C:/Users/user"


def variable(name: str, folder: str) -> str | None:
    """The value of a variable that names one of Windows' own folders. None for any other."""
    name = name.upper()
    if name == "SYSTEMDRIVE":
        return os.environ.get(name, "C:")
    if name in ("HOMEDRIVE", "HOMEPATH"):
        return home(folder)[:2] if name == "HOMEDRIVE" else home(folder)[2:]
    if (usual := _USUAL_FOLDERS.get(name)) is None:
        return None
    if usual != "~" and _WINDOWS.match(given := os.environ.get(name, "")):
        return _clean(given)
    return home(folder) + usual[1:] if usual[0] == "~" else usual


def _filled_in(path: str, folder: str) -> str:
    if path[:2] in ("~", "~/", "~\\"):
        return home(folder) + path[1:]
    start, end = "", 0
    while found := _VARIABLE.match(path, end):  # `%HOMEDRIVE%%HOMEPATH%` takes two rounds
        if (value := variable("".join(found.groups("")), folder)) is None:
            break
        start, end = start + value, found.end()
    return start + path[end:]


def _split(path: str) -> tuple[str, list[str]]:
    """The drive or the share, which is empty if the path names neither, and the names after it."""
    has_backslash_first = path[:1] == "\\" and path[1:2] != "\\" and path[2:3] != ":"
    path = path.replace("\\", "/")
    if long := _LONG_FORM.match(path):
        path = ("//" if long[1] else "/") + path[long.end() :]
    elif has_backslash_first:  # `\c` is a folder, though Git Bash's `/c` is a drive
        return "", path.split("/")
    if drive := _DRIVE.match(path):
        return f"{''.join(drive.groups('')).upper()}:", path[drive.end() :].split("/")
    if share := _SHARE.match(path):
        return "//" + "/".join(filter(None, share[0].split("/"))), path[share.end() :].split("/")
    return "", path.split("/")


def _joined(path: str, root: str, above: list[str]) -> tuple[str, list[str]]:
    """Follow `path` from the folder that `root` and `above` name."""
    own_root, steps = _split(path)
    if not own_root and _DRIVE_ALONE.match(path):  # `D:a` starts at that drive's current folder
        own_root, steps[0] = path[:2].upper(), steps[0][2:]
        names = list(above) if own_root == root else []
    else:
        names = [] if own_root or path[:1] in ("/", "\\") else list(above)
    for step in steps:
        if step == "..":
            del names[-1:]
        # Windows opens `.env` when asked for `.env.` or for its stream `.env::$DATA`.
        elif name := (_STREAM_TYPE.sub("", step) if ":" in step else step).rstrip(". "):
            names.append(name)
    if own_root and own_root.lower() != root.lower():
        return own_root, names
    # What it shares with the folder takes the folder's letter case, so that the two compare.
    for at, (name, known) in enumerate(zip(names, above, strict=False)):
        if name.lower() != known.lower():
            break
        names[at] = known
    return root, names


def _clean(path: str) -> str:
    return _spelled(*_joined(path, "", []))


def _spelled(root: str, names: list[str]) -> str:
    return root if not names and root[:1] == "/" else f"{root}/{'/'.join(names)}"
