"""Spares pytest's own process what is slow under Wine, and is not the thing under test."""

import os
import subprocess

import pytest

from windows import git_stand_in

_run = subprocess.run


def _run_git_directly(command, *more, **options):
    """`git.exe` would start two processes only to call the same function."""
    is_git = isinstance(command, list) and command[0] == "git" and options.get("capture_output")
    if not is_git or options.keys() - {"cwd", "check", "capture_output", "stdin"}:
        return _run(command, *more, **options)
    result = git_stand_in.run(
        [*map(str, command[1:])], bytes, options.get("cwd") or ".", os.environ
    )
    done = subprocess.CompletedProcess(command, *result)
    if options.get("check"):
        done.check_returncode()
    return done


def _skip_link(target, link, *_, **__):
    if os.path.basename(link) != "pytest-current":  # which pytest can do without
        pytest.skip("not under Wine: it reports success, and makes no symbolic link")


def take():
    os.symlink = _skip_link
    subprocess.run = _run_git_directly
