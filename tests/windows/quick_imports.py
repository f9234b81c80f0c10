"""Makes imports cheaper under Wine, and changes nothing that they find.

Each `os.stat` takes several round trips to Wine's server, which is most of a process's start.
GetFileAttributesEx tells the import system the same with none. Only the environment with the
checkout's source loads this; the one with the wheel is as users have it.
"""

import os
import stat
from ctypes import WinDLL, WinError, c_uint32
from importlib import _bootstrap_external as importing

_get_attributes = WinDLL("kernel32").GetFileAttributesExW
_Found = c_uint32 * 9  # WIN32_FILE_ATTRIBUTE_DATA
_SECONDS_BEFORE_1970 = 11644473600


class _Stat:
    def __init__(self, path):
        if not _get_attributes(os.fspath(path), 0, found := _Found()):
            raise WinError()
        self.st_mode = 0o666 | (stat.S_IFDIR if found[0] & 0x10 else stat.S_IFREG)
        self.st_mtime = (found[6] << 32 | found[5]) / 10**7 - _SECONDS_BEFORE_1970
        self.st_size = found[7] << 32 | found[8]


def _get_data(self, path):
    size = _Stat(path).st_size
    descriptor = os.open(path, os.O_RDONLY | os.O_BINARY)
    try:
        return os.read(descriptor, size)
    finally:
        os.close(descriptor)


importing._path_stat = _Stat
importing.FileLoader.get_data = _get_data
