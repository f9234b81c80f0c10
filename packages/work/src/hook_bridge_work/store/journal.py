"""Chooses SQLite's journal. WAL needs shared memory, which a network folder does not give."""

import os
import re
import sqlite3
import sys
from contextlib import suppress
from functools import cache

_NETWORK = re.compile(
    r"nfs\d?|cifs|smb\w*|afs|afpfs|webdav|davfs|ncpfs|9p|ceph|glusterfs|lustre|gpfs|beegfs|gfs2"
    r"|ocfs2|vboxsf|prl_fs|virtiofs|drvfs|(?:mac|osx)fuse"
    r"|fuse\.(?:sshfs|glusterfs|ceph(?:-fuse)?|rclone|s3fs|gcsfuse|juicefs|vmhgfs-fuse|grpcfuse)"
)


def choose(connection: sqlite3.Connection, path: str) -> None:
    """Set the journal that suits the folder now, since a home may move."""
    mode = "delete" if is_on_network(os.path.realpath(path)) else "wal"
    if connection.execute("PRAGMA journal_mode").fetchone()[0] != mode:
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:  # else the next to open does
                raise


@cache
def is_on_network(path: str) -> bool:
    if path.startswith("\\\\"):  # Windows resolves a mapped drive to its share
        return True
    kinds = {folder.rstrip("/") + "/": kind for folder, kind in mounts()}
    nearest = max(filter(path.startswith, kinds), key=len, default="")
    return bool(_NETWORK.fullmatch(kinds.get(nearest, "")))


def mounts() -> list[tuple[str, str]]:
    """Each mounted folder with the kind of its file system. A later one covers an earlier one."""
    with suppress(OSError):
        if sys.platform == "linux":
            with open("/proc/self/mounts", "rb") as file:
                return from_proc(os.fsdecode(file.read()))
        if os.name == "posix":
            import subprocess

            return from_mount(os.fsdecode(subprocess.run("/sbin/mount", stdout=-1).stdout))
    return []


def from_proc(text: str) -> list[tuple[str, str]]:
    found = re.findall(r"(?m)^\S* (\S+) (\S+) ", text)
    return [(re.sub(r"\\([0-7]{3})", lambda m: chr(int(m[1], 8)), e), kind) for e, kind in found]


def from_mount(text: str) -> list[tuple[str, str]]:
    """As macOS and the BSDs print them: `server:/home on /Users/me (nfs, nodev)`."""
    return re.findall(r"(?m)^.*? on (/.*) \((\w+)[^()\n]*\)$", text)
