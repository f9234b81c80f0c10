"""Finds the folders in which servers live, and takes their locks."""

import os
import stat

from hook_bridge_runner.system import folders


def candidates() -> list[str]:
    """The folders that may hold servers. The launcher looks in the same ones."""
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    found = [folders.state("warm")]
    if os.name != "nt" and os.path.isdir(runtime) and _is_private(runtime):
        found.insert(0, os.path.join(runtime, "hook-bridge"))
    return [each for each in found if os.path.isabs(each)]


def private_base() -> str | None:
    """The first of `candidates` that is ours alone, and that we can write in."""
    for folder in candidates():
        try:
            os.makedirs(folder, mode=0o700, exist_ok=True)
        except OSError:
            continue
        if _is_private(folder) and os.access(folder, os.W_OK):
            return folder
    return None


def _is_private(folder: str) -> bool:
    if os.name == "nt":  # where it is as private as the user's profile
        return True
    found = os.lstat(folder)
    is_ours = stat.S_ISDIR(found.st_mode) and found.st_uid == os.geteuid()
    return is_ours and not found.st_mode & 0o077


def lock(server: str) -> int | None:
    """Take the lock of the folder `server`. Returns a descriptor, or None if the lock is held."""
    import fcntl

    descriptor = os.open(f"{server}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(os.fstat(descriptor), os.stat(f"{server}.lock")):
            return descriptor
    except (BlockingIOError, FileNotFoundError):  # held, or removed by a server as it left
        pass
    os.close(descriptor)
    return None
