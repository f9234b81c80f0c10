"""Where a command runs, and which paths its words name."""

import os
import posixpath
import re
from typing import NamedTuple

from hook_bridge import _windows_paths
from hook_bridge._paths import absolute_path, local_file
from hook_bridge.shell_analysis.syntax import EDGE, Block, Word, slashed, supplied, tail
from hook_bridge.shell_analysis.words import Pieces

_MAX_FOLDERS = 4
_MAX_PATH = 4096
_STREAMS = re.compile(r"/dev/(null|zero|u?random|tty|std(in|out|err)|fd/\d+)")
_SCRIPT_STREAM = (
    r"^/+(dev|proc)/"
    r"|(^|/)(std(in|out|err)$|fd/\d+$|dev/(fd/|pts/|tty\w*$)|proc/(\d+|[\w-]*self)/)"
)
_URL = r"([\w+.-]+)://"
_THIS_HOST = r"(?i)(localhost|127\.0\.0\.1)?/"
_ONE_EXPANSION = r"\$\w+|\$\{[^}]*\}|\$\([^)]*\)"
_LEADING_VARIABLES = r"(?i)(\$\{(env:)?[\w()]+\}|\$(env:)?\w+|%[\w()]+%)+"
_OTHER_DRIVE = (
    r"(?i)(env|hk[a-z]{1,2}|cert|variable|function|alias|wsman|iis):"
    r"|(microsoft\.[\w.]+[\\/])?(registry|environment|certificate|variable|function|alias)::"
    r"|\$(null|true|false)\Z"
)
_PROVIDER = r"(?i)((?:microsoft\.powershell\.core[\\/])?filesystem::)?(temp:[\\/]?)?"
_KNOWN_START = re.compile(
    r"(~|\$HOME|\$\{HOME\})(?=/|\Z)|(~\+|\$PWD|\$\{PWD\}|\$\(pwd\)|`pwd`)(?=/|\Z)"
)


class _OnADrive(str):
    """A path such as `C:/a` in PowerShell or cmd, which is absolute whatever the current folder."""


class WorkingFolder(NamedTuple):
    """What is known of the shell's current folder at one point of a command line."""

    folders: tuple[str, ...]
    """Each folder that the shell may be in, the likeliest first."""
    is_complete: bool = True
    """False if the shell may also be in a folder that is not listed."""

    @property
    def folder(self) -> str | None:
        return self.folders[0] if self.is_complete and len(self.folders) == 1 else None

    def uncertain(self) -> "WorkingFolder":
        return WorkingFolder(self.folders, False)

    def either(self, other: "WorkingFolder") -> "WorkingFolder":
        if other == self:
            return self
        folders = tuple(dict.fromkeys(self.folders + other.folders))
        is_complete = self.is_complete and other.is_complete and len(folders) <= _MAX_FOLDERS
        return WorkingFolder(folders[:_MAX_FOLDERS], is_complete)

    def resolve(self, word: str, home: str) -> list[str]:
        """The paths that a word may name. A computed part of the word stays as written."""
        if not word or word == "-" or len(word) > _MAX_PATH or "\n" in word or "\0" in word:
            return []
        if "://" in word and (url := re.match(_URL, word)):
            return self._in_url(word, url, home)
        if isinstance(word, _OnADrive):
            return [_on_windows(word, self.folders[0])]
        on_windows = home[1:2] == ":"
        if isinstance(word, Word):
            if word.startswith(("<(", ">(")):
                return []
            if start := _KNOWN_START.match(word):
                word = (home if start[1] else ".") + word[start.end() :]
            elif word[0] == "~" and word.isascii():
                word = word if on_windows else os.path.expanduser(word)
            elif on_windows and (known := _windows_folder(word, home)):
                word = known
            elif word.sources and (word[0] in "$`" or (word.leads and word.mask)):
                # The value may be an absolute path, so the current folder tells nothing.
                is_all_unknown = not word.fixed or re.fullmatch(_ONE_EXPANSION, word)
                return [] if is_all_unknown else [posixpath.normpath("/" + word)]
        if on_windows:
            if _STREAMS.fullmatch(word) or _windows_paths.is_device(word):
                return []
            return [_on_windows(word, folder) for folder in self.folders]
        whole = (
            [word] if word[0] == "/" else [f"{each.rstrip('/')}/{word}" for each in self.folders]
        )
        return [path for path in map(posixpath.normpath, whole) if not _STREAMS.fullmatch(path)]

    def _in_url(self, word: str, url: re.Match[str], home: str) -> list[str]:
        if url[1].lower() not in ("file", "fileb"):
            return []
        rest = tail(word, url.end())
        if re.match(_THIS_HOST, rest):
            return [absolute_path(each, self.folders[0]) for each in local_file(f"file://{rest}")]
        # Clients such as aws take the rest for a path, and expand a `~` in it themselves.
        if rest.startswith("~/"):
            rest = home + rest[1:]
        return [] if "://" in rest else self.resolve(rest, home)

    def entered(self, word: str, home: str) -> "WorkingFolder":
        """The working folder after `cd word`."""
        folders = tuple(dict.fromkeys(self.resolve(word, home)))
        if not folders or max(map(len, folders)) > _MAX_PATH:
            return self.uncertain()
        is_absolute = word.startswith(("/", "~/", "$HOME")) or word == "~" or word[1:3] == ":/"
        is_plain = is_literal(word) and not (isinstance(word, Word) and word.globs)
        return WorkingFolder(folders, is_plain and (self.is_complete or is_absolute))


def _on_windows(word: str, folder: str) -> str:
    if _windows_paths.is_windows(folder) or word[1:3] in (":/", ":\\"):
        # Only the shell fills in a variable, and it has had its turn.
        folder = folder if _windows_paths.is_windows(folder) else word[:3]
        return _windows_paths.absolute(f"./{word}" if word[0] in "$%~" else word, folder)
    return posixpath.normpath(posixpath.join(folder, word))  # below a folder that is not known


def _windows_folder(word: Word, home: str) -> str | None:
    """The word with its start filled in, if that is a variable such as `$env:TEMP`."""
    start = re.match(_LEADING_VARIABLES, word) if word.leads else None
    names = re.findall(r"(?i)(?:env:)?([\w()]+)", start[0]) if start else []
    values = [_windows_paths.variable(name, home) for name in names]
    if not start or not all(values) or names[0].upper() != word.sources[0]:
        return None
    return "".join(filter(None, values)) + word[start.end() :]


def is_a_switch(word: str) -> bool:
    """Whether a word that a Windows program is given is like `/s` or `/p:A=1`, and so no path."""
    return word[:1] == "/" and bool(re.fullmatch(r"(?s)/[\w?+-]+(:(?!/).*)?", word))


def is_on_a_server(path: str) -> bool:
    """Whether Windows opens the path over the network."""
    return path[:2] == "//" and bool(
        re.match(r"(?i)//(?!([.?]|wsl\$|wsl\.localhost)/)[^/]+/.", path)
    )


def without_provider(word: str) -> str:
    """PowerShell's `FileSystem::a` as `a`, and its `Temp:a` as `$env:TEMP/a`."""
    start = re.match(_PROVIDER, word) if ":" in word else None
    if not start or not start[0]:
        return word
    rest = tail(word, start.end())
    if isinstance(rest, Word):
        rest.mask = rest.mask[-len(rest) :]
        rest.leads, rest.fixed = rest.mask[:1] == "\1", rest.fixed.removeprefix(start[0])
    if not start[2]:
        return rest or "."
    pieces = Pieces()
    pieces.expansion("$env:TEMP", "TEMP", splits=False)
    pieces.quoted("/")
    pieces.add(rest)
    return pieces.word()


def as_path(word: str) -> str:
    """A word of PowerShell or cmd, as `resolve` takes it. Empty if it names no file."""
    if isinstance(word, Block) or EDGE in word or re.match(_OTHER_DRIVE, word):
        return ""
    word = slashed(without_provider(word))
    if not isinstance(word, Word) and re.match(r"[A-Za-z]:/(?!/)", word):
        return _OnADrive(word)
    if word[:2] in ("~", "~/") and not isinstance(word, Word):
        return Word(word)
    if home := re.match(r"(?i)(\$env:(userprofile|home)|%userprofile%)(?=/|\Z)", word):
        text = "$HOME" + word[home.end() :]
        return word.reworded(text) if isinstance(word, Word) else Word(text)
    if not isinstance(word, Word) and (start := re.match(r"(?i:\$env:(\w+))|\$(HOME|PWD)", word)):
        word = supplied(word, (start[1] or start[2]).upper())  # an outer shell has filled it in
        word.fixed = word[start.end() :]
    return word


def extended(word: str, end: str, *, without: int = 0) -> str:
    """A word with another end, whose start the shell still expands."""
    if len(word) + len(end) - without > _MAX_PATH:
        return ""  # no path is this long, and there may be a copy for each operand
    text = word[: len(word) - without] + end
    return word.reworded(text) if isinstance(word, Word) else text


def below(folder: str, name: str) -> str:
    """The word for `name` in a folder. Nothing is known of it if nothing is of the folder."""
    if not folder or len(name) > _MAX_PATH:
        return ""
    return extended(folder, name if folder.endswith("/") else f"/{name}")


def is_stream(script: str) -> bool:
    """Whether the name of a script stands for another command's output, and not for a file."""
    if script == "-" or (isinstance(script, Word) and script.startswith("<(")):
        return True
    if isinstance(script, Word) and re.match(r"[./]*(dev|proc)/[^.]*$", script):
        return True
    return bool(re.search(_SCRIPT_STREAM, posixpath.normpath(script)))


def is_literal(word: str) -> bool:
    """Whether a word's value is known from its text. The home and current folders are known."""
    if not isinstance(word, Word):
        return True
    if _KNOWN_START.match(word):
        return len(word.sources) <= (word[0] != "~")
    if word.leads and len(word.sources) == 1 and re.match(r"(?i)\$\{?env:|%|\$(HOME|PWD)\\", word):
        name = word.sources[0]
        return name == "PWD" or (
            isinstance(name, str) and bool(_windows_paths.variable(name, "C:/"))
        )
    return not word.sources and not word.startswith(("~", "="))
