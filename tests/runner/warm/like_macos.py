"""Makes this process, a runner on Linux, meet what it would meet on macOS.

A test's runner runs this text as it starts. The FIFOs, `cat` and `env` are still those of Linux.
"""

import builtins
import ctypes
import errno
import fcntl
import os
import resource
import select
import stat
import sys
import sysconfig


def is_named_fifo(descriptor):
    is_pipe = os.readlink(f"/proc/self/fd/{descriptor}", _is_ours=True).startswith("pipe:")
    return stat.S_ISFIFO(os.fstat(descriptor).st_mode) and not is_pipe


def without_proc(function):
    def wrapper(path, *arguments, _is_ours=False, **options):
        if not _is_ours and str(path).startswith("/proc"):
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", path)
        return function(path, *arguments, **options)

    return wrapper


def control_file(descriptor, command, *rest, real=fcntl.fcntl):
    if command == fcntl.F_SETOWN and is_named_fifo(descriptor):
        raise OSError(errno.EOPNOTSUPP, "Operation not supported on socket")
    return real(descriptor, command, *rest)


class Poll:
    """`poll` is not relied on for a FIFO."""

    def __init__(self, real=select.poll):
        self._real = real()
        self.poll, self.unregister, self.modify = (
            getattr(self._real, name) for name in ("poll", "unregister", "modify")
        )

    def register(self, descriptor, *events):
        assert not is_named_fifo(descriptor)
        self._real.register(descriptor, *events)


class Library(ctypes.CDLL):
    def __getattr__(self, name):
        if name.startswith(("inotify_", "timer_")):
            raise AttributeError(name)
        return super().__getattr__(name)


sysconfig.get_config_vars()  # their file is named after the true platform
sys.platform = "darwin"
builtins.open = without_proc(open)
os.open, os.stat, os.readlink = map(without_proc, (os.open, os.stat, os.readlink))
fcntl.fcntl, select.poll, ctypes.CDLL = control_file, Poll, Library
del fcntl.F_SETSIG, fcntl.F_SETPIPE_SZ, resource.prlimit, select.epoll, os.pipe2
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
