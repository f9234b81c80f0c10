"""Compares a caller's rights with ours, since a hook must never get more than its caller has."""

import ctypes
import sys
from ctypes import wintypes
from typing import NamedTuple

assert sys.platform == "win32"

import _winapi  # noqa: E402

_TOKEN_QUERY = 0x8
_THIS_THREAD = wintypes.HANDLE(-2)
# Members of TOKEN_INFORMATION_CLASS.
_STATISTICS, _SESSION, _ELEVATION, _INTEGRITY, _IS_APP_CONTAINER = 10, 12, 20, 25, 29

_security = ctypes.WinDLL("advapi32", use_last_error=True)


class _Rights(NamedTuple):
    logon: bytes
    session: bytes
    elevation: bytes
    integrity: bytes
    is_confined: bool


def are_ours_confined() -> bool:
    """One sandbox cannot be told from another, so a confined caller's events run cold."""
    return _ours().is_confined


def are_ours_those_of_client(pipe: int) -> bool:
    """`pipe` is the handle of a named pipe from which we have read."""
    token = wintypes.HANDLE()
    _check(_security.ImpersonateNamedPipeClient(wintypes.HANDLE(pipe)))
    try:
        _check(_security.OpenThreadToken(_THIS_THREAD, _TOKEN_QUERY, True, ctypes.byref(token)))
    finally:
        _check(_security.RevertToSelf())
    return _read_and_close(token) == _ours()


def _ours() -> _Rights:
    process, token = wintypes.HANDLE(_winapi.GetCurrentProcess()), wintypes.HANDLE()
    _check(_security.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)))
    return _read_and_close(token)


def _read_and_close(token: wintypes.HANDLE) -> _Rights:
    try:
        is_restricted = bool(_security.IsTokenRestricted(token))
        return _Rights(
            logon=_information(token, _STATISTICS, 56)[8:16],
            session=_information(token, _SESSION, 4),
            elevation=_information(token, _ELEVATION, 4),
            integrity=_information(token, _INTEGRITY, 64)[-4:],  # the last part of a SID
            is_confined=is_restricted or any(_information(token, _IS_APP_CONTAINER, 4)),
        )
    finally:
        _winapi.CloseHandle(token.value or 0)


def _information(token: wintypes.HANDLE, kind: int, most: int) -> bytes:
    """For some kinds, Windows takes only a buffer of the exact size."""
    found, size = ctypes.create_string_buffer(most), wintypes.DWORD(most)
    _check(_security.GetTokenInformation(token, kind, found, most, ctypes.byref(size)))
    return found.raw[: size.value]


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
