"""Windows: finds a program, and writes the command line that gives it its arguments as text."""

import errno
import ntpath
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress

_ENDINGS = (".com", ".exe", ".bat", ".cmd")
_BATCH = (".bat", ".cmd")
# Words, quoted or not, in which a POSIX shell would find nothing to do but split them.
_PLAIN = re.compile(r"""(?:'[^']*'|"[^"$`]*"|[^'"$`|&;<>()*?[{#~\n]|(?<=\S)[#~])*""")
_ESCAPE = re.compile(r"""\\[ '"]""")
_SAFE_IN_BATCH = re.compile(r"[\w#$*+\-./:?@\\]+")


def find(name: str, folder: str = "") -> str | None:
    """The program `name`, on the PATH or, if it has a separator, from `folder`.

    Unlike Windows itself and `shutil.which`, this never looks for a bare name in the current
    folder, which may be a project that the user has only cloned.
    """
    places = [folder] if os.path.dirname(name) else filter(os.path.isabs, _path())
    endings = [""] if name.lower().endswith(_ENDINGS) else _ENDINGS
    paths = (os.path.join(place, name + ending) for place in places for ending in endings)
    return next(map(os.path.abspath, filter(os.path.isfile, paths)), None)


def _path() -> list[str]:
    return [each.strip('"') for each in os.get_exec_path()]


def command_line(words: Sequence[str]) -> str:
    """The line that starts the program whose path is the first word. Raises OSError.

    `cmd` reads the arguments of a batch file, such as `npm.cmd`, so they are quoted against it.
    """
    if not words[0].lower().endswith(_BATCH):
        return subprocess.list2cmdline(words)
    if any(re.search(r"[\r\n]", each) for each in words):
        raise OSError(errno.EINVAL, "a batch file cannot be given a line break")
    return in_cmd(" ".join(map(_quoted_for_batch, words)))


def _quoted_for_batch(word: str) -> str:
    if _SAFE_IN_BATCH.fullmatch(word):
        return word
    word = re.sub(r'(?<!\\)(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    # No quotes stop `%NAME%`. An empty part of the variable `cd` after each `%` does.
    return '"{}"'.format(word.replace("%", "%%cd:~,%"))


def in_cmd(command: str) -> str:
    cmd = ntpath.join(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", "cmd.exe")
    return f'"{cmd}" /d /e:on /v:off /s /c "{command}"'


def for_hook(command: str, folder: str) -> str:
    """The line that runs a hook's command, which a team writes once, as for a POSIX shell.

    A program with plain arguments needs no shell. Anything else goes to Git Bash, or without that
    to `cmd`.
    """
    if (words := _plain_words(command)) and (program := find(words[0], folder)):
        return command_line([program, *words[1:]])
    if bash := git_bash():
        # Git Bash splits its own command line, in which it takes `\\` for `\`. A word with no space
        # would get no quotes, and be read as a glob.
        return '"{}" -c "{}"'.format(bash, re.sub(r'([\\"])', r"\\\1", command))
    return in_cmd(command)


def _plain_words(command: str) -> list[str] | None:
    """A backslash is kept, as the separator that it is here, unless it may be an escape."""
    if _PLAIN.fullmatch(command) and not _ESCAPE.search(command):
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
        with suppress(ValueError):
            return list(lexer)
    return None


def git_bash() -> str | None:
    """It is found from git, since the `bash` on the PATH may be the one that starts WSL."""
    git = find("git") or ""  # in `cmd`, `bin` or `mingw64/bin`
    tops = [os.path.normpath(git + "/.." * steps) for steps in (2, 3) if git]
    tops.append(os.path.join(os.environ.get("PROGRAMFILES", r"C:\Program Files"), "Git"))
    homes = (each for each in tops if os.path.isfile(os.path.join(each, "cmd", "git.exe")))
    return next(filter(None, (find(os.path.join(each, "bin", "bash.exe")) for each in homes)), None)
