"""Says where a path lies. A path is absolute, and may hold globs and unknown variables."""

import os
import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from hook_bridge import Command, ShellTool
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths, windows_places
from hook_bridge_guards.targets.names import is_made_by_tools

_TEMP = ("/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/dev/shm")
_USERS_TEMP_ON_MACOS = Regex(r"(/private)?/var/folders/[^/*]+/[^/*]+/[TC](?=/|$)")
_SYSTEM = Regex(
    r"(/private)?/(bin|boot|dev|etc|lib(32|64|exec)?|opt|proc|root|run|sbin|snap|srv|sys|usr|var"
    r"|nix|Applications|Library|System)(/|$)|/(home|Users|mnt|media|Volumes)?$"
)
_CACHES_AT_HOME = Regex(
    r"(\.cache|\.ccache|Library/(Caches|Logs|pnpm/store)"
    r"|Library/Developer/(Xcode/(DerivedData|\w+ DeviceSupport)|CoreSimulator/Caches)"
    r"|\.npm|\.node-gyp|\.electron(-gyp)?|\.pnpm-store|\.local/share/(pnpm/store|virtualenvs/[^/*]+)"
    r"|\.m2/repository|\.gradle/(daemon|wrapper|\.tmp)|\.ivy2/local|\.sbt/boot|\.nuget/packages"
    r"|\.cargo/(registry|git|\.package-cache)|go/pkg|\.pub-cache|\.cocoapods/repos|\.stack/pantry"
    r"|\.virtualenvs/[^/*]+|\.(conda|julia)/(pkgs|compiled)|(ana|mini)conda3/pkgs|tmp|temp"
    r"|\.[^/*]+/([^/*]+/){0,2}(\.?[\w]+-)?\.?[Cc]aches?)(/|$)"
)
_CACHES_OF_THE_SYSTEM = Regex(r"/(var/(cache|lib/apt/lists)|Library/Caches)(/|$)")
_SETTINGS_AT_HOME = Regex(r"\.|Library/|(?i:appdata/|(onedrive/)?documents/\w*powershell/)")
_UNKNOWN_PART = Regex(r"[*?\[$`]")


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder`, or lies below it."""
    if paths.is_windows(folder):
        path, folder = path.lower(), folder.lower()
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def below(path: str, folder: str) -> str | None:
    """The part of `path` after `folder`. None unless it lies below."""
    start = folder.rstrip("/") + "/"
    return path[len(start) :] if len(path) > len(start) and is_within(path, folder) else None


def is_exact(path: str) -> bool:
    """Whether the path has no glob and no unknown variable."""
    return not _UNKNOWN_PART.search(path)


def known_part(path: str) -> str:
    """The path up to its first name with a glob or an unknown variable."""
    unknown = _UNKNOWN_PART.search(path)
    return _rooted(path[: path.rfind("/", 0, unknown.start())]) if unknown else path


def _rooted(path: str) -> str:
    """Give the root or a drive back its slash."""
    return f"{path}/" if not path or path[1:] == ":" else path


def without_stars(path: str) -> str:
    """The folder that a path such as `a/*` or `a/**/*` takes all of. Any other path stays."""
    names = path.split("/")
    while len(names) > 1 and names[-1] in ("*", "**", "*.*"):
        names.pop()
    return _rooted("/".join(names))


def covers(pattern: str, path: str) -> bool:
    """Whether `pattern` matches `path`, or a folder above it. `**` stands for any folders."""
    fixed, is_deep, last = pattern.partition("/**/")
    wanted, names = fixed.rstrip("/").split("/"), path.split("/")
    if len(wanted) > len(names) or not all(map(_matches_in_a_shell, names, wanted)):
        return False
    last = last.rpartition("/")[2] if "/" not in last else "\0"
    return not is_deep or any(fnmatchcase(name, last) for name in names[len(wanted) :])


def _matches_in_a_shell(name: str, glob: str) -> bool:
    if name.casefold() == glob.casefold():  # macOS ignores case
        return True
    if paths.wildcards_match_dots():
        return fnmatchcase(name.lower(), glob.lower())
    is_hidden = name.startswith(".") and not glob.startswith(".")
    return not is_hidden and not is_exact(glob) and fnmatchcase(name, glob)


def temp_folder_of(path: str) -> str | None:
    """The temp folder that is or holds the path. A home folder below one is no part of it."""
    if paths.is_windows(path):
        return windows_places.temp_folder_of(path)
    if own := _USERS_TEMP_ON_MACOS.match(path):
        return own[0]
    given, at_home = os.environ.get("TMPDIR", "").rstrip("/"), paths.home()
    for folder in (given, *_TEMP) if given.startswith("/") and given != at_home else _TEMP:
        holds_home = is_within(at_home, folder) and at_home != folder
        if is_within(path, folder) and not (holds_home and is_within(path, at_home)):
            return folder
    return None


def is_temporary(path: str) -> bool:
    """Whether the path is something in a temp folder, and not all of that folder."""
    return temp_folder_of(path) not in (None, without_stars(path))


def is_system(path: str) -> bool:
    """Whether the path belongs to the operating system, or is a folder such as `/home`."""
    is_ours = is_within(path, paths.home()) or temp_folder_of(path)
    test = windows_places.is_system if paths.is_windows(path) else _SYSTEM.match
    return bool(test(without_stars(path))) and not is_ours


def is_among_settings(path: str) -> bool:
    """Whether the path is in one of the home's folders that programs keep for themselves."""
    return bool(_SETTINGS_AT_HOME.match(below(path, paths.home()) or ""))


def is_cache(path: str) -> bool:
    """Whether a tool fills the path again by itself."""
    if (rest := below(path, paths.home())) and _CACHES_AT_HOME.match(rest):
        return True
    if (
        (moved := os.environ.get("XDG_CACHE_HOME"))
        and moved != paths.home()
        and is_within(path, moved)
    ):
        return True
    if paths.is_windows(path):
        is_remade = is_made_by_tools(path) and not windows_places.is_installed(path)
        return is_remade or windows_places.is_cache(path)
    if _CACHES_OF_THE_SYSTEM.match(path):
        return True
    return (
        is_made_by_tools(path) and "/lib/node_modules" not in path
    )  # those are installed programs


def shown(path: str, project: str = "") -> str:
    """The path as a message quotes it: short, and on one line."""
    if path.startswith("/$"):
        path = path[1:].removeprefix("$PWD/")
    elif project and (rest := below(path, project)):
        path = rest
    elif is_within(path, paths.home()) and paths.home() != "/":
        path = "~" + path[len(paths.home()) :]
    path = re.sub(r"\$\(.*|[`\x00-\x1f\x7f].*", "...", path, flags=re.DOTALL)
    return f"`{path if len(path) <= 80 else '...' + path[-77:]}`"


def real(path: str) -> str:
    """The path with the symlinks of its known part followed, but for one that leads to home."""
    if not path.isprintable():  # the system refuses a NUL or a lone surrogate
        return path
    known = known_part(path)
    found = paths.resolved(known)
    if found != known and is_within(found, real_home := paths.resolved(paths.home())):
        found = f"{paths.home()}/{found[len(real_home) :]}"
    if paths.is_windows(found):
        return paths.located(path[len(known) :].lstrip("/"), found)
    return posixpath.normpath(f"{found}/{path[len(known) :]}").replace("//", "/")


def matches_globs(path: str, globs: Sequence[str], root: str) -> bool:
    """Whether the path matches, by gitignore's rules from the folder `root`."""
    return ShellTool(command="", cwd=root).touches(*globs, among=[path])


def has_glob(path: str) -> bool:
    return "*" in path or "?" in path or "[" in path


def path_of(word: str, command: Command) -> str:
    """The absolute path for one word of a command. `command.paths` does not say which is whose."""
    word = re.sub(r"\A(?:\$HOME|\$\{HOME\})(?=/|\Z)", "~", word.replace("\0", ""))
    word = re.sub(r"\A(?:\$PWD|\$\{PWD\}|\$\(pwd\))(?=[/\\]|\Z)", ".", word)
    return paths.located(word, command.folder)
