"""Windows: has one of our commands behave as it does on other systems."""

import io
import os
import sys

NO_SEARCH = "NoDefaultCurrentDirectoryInExePath"
"""With this variable, whatever its value, Windows and `cmd` do not take a bare program name from
the current folder. That may be a project which the user has only cloned."""
FOR_US_ALONE = "hook-bridge"
"""The value that `work run` does not pass on, since its command is the user's own."""


def prepare(*, for_hooks: bool = False) -> None:
    """Call this first. It does nothing on other systems."""
    if os.name != "nt":
        return
    if for_hooks or NO_SEARCH not in os.environ:
        os.environ[NO_SEARCH] = "1" if for_hooks else FOR_US_ALONE
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe or a file has the code page, and CRLF
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
