"""Reads the settings that are fixed as a process starts, on which caller and server must agree."""

import os
import site
import sys

from hook_bridge_runner.system import folders

_READ_AT_START = (b"PYTHON", b"PYDANTIC_", b"LC_", b"LD_", b"DYLD_", b"OPENSSL_")
_ALSO_READ = {b"LANG", b"TZ", b"TZDIR", b"LOCPATH", *([b"HOME"] if site.ENABLE_USER_SITE else [])}
_FOR_HOOKS_ALONE = {b"PYTHONPATH", b"PYTHONHOME"}
_COERCED_LOCALES = (b"C.UTF-8", b"C.utf8", b"UTF-8")  # the last is that of macOS
_PRIVILEGES = b"Uid Gid Groups CapEff CapBnd NoNewPrivs Seccomp Seccomp_filters".split()


def startup_variables(environment: dict[bytes, bytes]) -> dict[bytes, bytes]:
    """The variables that the interpreter, or a module that we preload, reads only once."""
    return {
        name: value
        for name, value in environment.items()
        if name in _ALSO_READ or (name.startswith(_READ_AT_START) and name not in _FOR_HOOKS_ALONE)
    }


def has_coerced_locale() -> bool:
    """Whether Python found the C locale, and so turned on its UTF-8 mode and set LC_CTYPE."""
    return bool(sys.flags.utf8_mode) and os.environb.get(b"LC_CTYPE") in _COERCED_LOCALES


def of_interpreter(environment: dict[bytes, bytes]) -> object:
    found = startup_variables(environment)
    if found.get(b"LC_CTYPE") in _COERCED_LOCALES:  # Python sets this, but a shell does not
        del found[b"LC_CTYPE"]
    return sorted(found.items())


class Process:
    """A process's parent and confinement. Outside Linux, all processes look alike."""

    def __init__(self, pid: int) -> None:
        self.parent = 0
        self.confinement: list[object] = []
        """The process's privileges and namespaces."""
        if sys.platform == "linux":
            status = folders.read(f"/proc/{pid}/status")
            self.parent = int(_field(status, b"PPid"))
            self.confinement += [_field(status, name) for name in _PRIVILEGES]
            for name in ("root", "ns/mnt", "ns/net", "ns/pid", "ns/user"):
                try:
                    self.confinement.append(os.readlink(f"/proc/{pid}/{name}"))
                except FileNotFoundError:  # a kernel without that kind of namespace
                    continue


def _field(status: bytes, name: bytes) -> bytes:
    return status.partition(b"\n%s:" % name)[2].partition(b"\n")[0]
