"""What a process cannot change once it has started, so that caller and server must agree on it."""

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
    """Those that the interpreter, or a module that we preload, reads once."""
    return {
        name: value
        for name, value in environment.items()
        if name in _ALSO_READ or (name.startswith(_READ_AT_START) and name not in _FOR_HOOKS_ALONE)
    }


def has_coerced_locale() -> bool:
    """In the C locale, Python turns on its UTF-8 mode and sets this variable."""
    return bool(sys.flags.utf8_mode) and os.environb.get(b"LC_CTYPE") in _COERCED_LOCALES


def of_interpreter(environment: dict[bytes, bytes]) -> object:
    found = startup_variables(environment)
    if found.get(b"LC_CTYPE") in _COERCED_LOCALES:  # a shell client has not had it coerced
        del found[b"LC_CTYPE"]
    return sorted(found.items())


class Process:
    """What Linux says of one. Elsewhere all are alike."""

    def __init__(self, pid: int) -> None:
        self.parent = 0
        self.confinement: list[object] = []
        """Its privileges and namespaces."""
        if sys.platform == "linux":
            status = folders.read(f"/proc/{pid}/status")
            self.parent = int(_field(status, b"PPid"))
            self.confinement += [_field(status, name) for name in _PRIVILEGES]
            for name in ("root", "ns/mnt", "ns/net", "ns/pid", "ns/user"):
                try:
                    self.confinement.append(os.readlink(f"/proc/{pid}/{name}"))
                except FileNotFoundError:  # a kernel without that kind
                    continue


def _field(status: bytes, name: bytes) -> bytes:
    return status.partition(b"\n%s:" % name)[2].partition(b"\n")[0]
