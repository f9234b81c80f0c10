"""One end of a named pipe. The client imports this on every event, so it imports only builtins."""

import marshal
import sys

assert sys.platform == "win32"

import _winapi  # noqa: E402

_REJECT_REMOTE_CLIENTS = 0x8
_IDENTIFY_ONLY = 0x110000  # the other end may learn who we are, but cannot act as us
_BUFFER_BYTES = 1 << 20
_LENGTH_BYTES = 8


class Pipe:
    """Each call raises OSError if the other end has gone, or if its `seconds` pass."""

    def __init__(self, handle: int) -> None:
        self.handle = handle

    def accept(self, seconds: float) -> None:
        _finish(_winapi.ConnectNamedPipe(self.handle, overlapped=True), seconds)

    def write(self, data: bytes) -> None:
        _finish(_winapi.WriteFile(self.handle, data, overlapped=True)[0], None)

    def read(self, size: int, seconds: float | None = None) -> bytes:
        parts = []
        while size:
            reading = _winapi.ReadFile(self.handle, min(size, _BUFFER_BYTES), overlapped=True)[0]
            size -= _finish(reading, seconds)
            parts.append(reading.getbuffer() or b"")
        return b"".join(parts)

    def send(self, value: tuple[object, ...] | None) -> None:
        data = marshal.dumps(value)  # type: ignore[arg-type]
        self.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    def receive(self) -> object:
        return marshal.loads(self.read(int.from_bytes(self.read(_LENGTH_BYTES))))

    def close(self) -> None:
        _winapi.CloseHandle(self.handle)


def create(name: str) -> Pipe:
    """A pipe for one client of this machine. It fails if the name is taken."""
    mode = _winapi.FILE_FLAG_OVERLAPPED | _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE
    mode |= _winapi.PIPE_ACCESS_DUPLEX
    sizes = _BUFFER_BYTES, _BUFFER_BYTES
    return Pipe(_winapi.CreateNamedPipe(name, mode, _REJECT_REMOTE_CLIENTS, 1, *sizes, 0, 0))


def connect(name: str) -> Pipe:
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    flags = _winapi.FILE_FLAG_OVERLAPPED | _IDENTIFY_ONLY
    return Pipe(_winapi.CreateFile(name, access, 0, 0, _winapi.OPEN_EXISTING, flags, 0))


def _finish(call: "_winapi.Overlapped", seconds: float | None) -> int:
    """Wait for a call that is under way. Returns the number of bytes that it moved."""
    wait = _winapi.INFINITE if seconds is None else int(min(seconds * 1000, _winapi.INFINITE - 1))
    if _winapi.WaitForMultipleObjects([call.event], False, wait) == _winapi.WAIT_TIMEOUT:
        call.cancel()
    count, error = call.GetOverlappedResult(True)
    if error:
        raise TimeoutError
    return count
