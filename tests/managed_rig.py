"""Gives a test an /etc of its own, so that a managed install never writes this machine's."""

import ctypes
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.installer import managed_files

FOLDER = Path("/etc/hook-bridge")
REGISTRY = FOLDER / "agnos.json"
_CLONE_NEWNS = 0x20000


def admin_file(harness):
    managed = CONFIGS[harness].managed
    return Path(managed.folders["linux"], managed.file)


def entries_file(harness):
    plugin = FOLDER / f".agnos/{harness}-managed.js"
    return plugin if CONFIGS[harness].plugin else admin_file(harness)


def _run(*command):
    subprocess.run(command, check=True, capture_output=True)


@contextmanager
def own_etc(scratch, *more):
    """Moves this thread to a new mount namespace, with an overlay on /etc and on `more`.

    Yields the folder that then gets all that is written to /etc.
    """
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if sys.platform != "linux" or os.geteuid() != 0 or os.stat("/etc").st_uid != 0:
        give_up("needs root on Linux")
    try:
        managed_files.check_runner()
    except RegistryError as error:
        pytest.skip(f"needs a checkout that only root can write: {error}")
    before = os.readlink("/proc/thread-self/ns/mnt")
    if ctypes.CDLL(None).unshare(_CLONE_NEWNS):
        give_up("needs the right to make a mount namespace")
    assert os.readlink("/proc/thread-self/ns/mnt") != before
    _run("mount", "--make-rprivate", "/")
    with ExitStack() as stack:
        _run("mount", "-t", "tmpfs", "-o", "mode=755", "scratch", scratch)
        stack.callback(_run, "umount", "--lazy", scratch)
        for folder in ("/etc", *more):
            upper, work = (Path(f"{scratch}{folder}.{each}") for each in ("upper", "work"))
            _run("mkdir", "-m", "755", upper, work)
            device = os.stat(folder).st_dev
            options = f"lowerdir={folder},upperdir={upper},workdir={work}"
            _run("mount", "-t", "overlay", "-o", options, "overlay", folder)
            stack.callback(_run, "umount", "--lazy", folder)
            assert os.stat(folder).st_dev != device, f"{folder} is still the machine's"
        yield scratch / "etc.upper"
