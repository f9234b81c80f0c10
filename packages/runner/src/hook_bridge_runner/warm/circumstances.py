"""What a process cannot change once it has started, so that caller and server must agree on it."""

import os
import site
import sys

_READ_AT_START = (b"PYTHON", b"PYDANTIC_", b"LC_", b"LD_", b"DYLD_", b"OPENSSL_")
_ALSO_READ = {b"LANG", b"TZ", b"TZDIR", b"LOCPATH", *([b"HOME"] if site.ENABLE_USER_SITE else [])}
_PRIVILEGES = (b"Uid", b"Gid", b"Groups", b"CapEff", b"CapBnd", b"NoNewPrivs", b"Seccomp")


def startup_variables(environment: dict[bytes, bytes]) -> dict[bytes, bytes]:
    """Those that the interpreter, or a module that we preload, reads once."""
    return {
        name: value
        for name, value in environment.items()
        if name in _ALSO_READ or name.startswith(_READ_AT_START)
    }


def has_coerced_locale() -> bool:
    """In the C locale, Python turns on its UTF-8 mode and sets this variable."""
    return bool(sys.flags.utf8_mode) and os.environ.get("LC_CTYPE") == "C.UTF-8"


def of_interpreter(environment: dict[bytes, bytes], cwd: str) -> object:
    found = startup_variables(environment)
    if found.get(b"LC_CTYPE") == b"C.UTF-8":  # a shell client has not had it coerced
        del found[b"LC_CTYPE"]
    if depends_on_folder(found):
        found[b"."] = os.fsencode(os.path.realpath(cwd))
    return sorted(found.items())


def depends_on_folder(environment: dict[bytes, bytes]) -> bool:
    path = environment.get(b"PYTHONPATH")
    return bool(path and not all(each.startswith(b"/") for each in path.split(b":")))


def of_process(pid: int) -> object:
    """Its privileges and namespaces, on Linux. A sandboxed caller's hooks stay in its sandbox."""
    found: list[object] = []
    if sys.platform == "linux":
        with open(f"/proc/{pid}/status", "rb", 0) as file:
            found += [line for line in file.read().split(b"\n") if line.startswith(_PRIVILEGES)]
        for name in ("root", "ns/mnt", "ns/net", "ns/pid", "ns/user", "ns/ipc", "ns/uts"):
            try:
                found.append(os.readlink(f"/proc/{pid}/{name}"))
            except FileNotFoundError:  # a kernel without that kind
                continue
    return found
