"""A slot serves one event: a folder with two FIFOs, held open by the server and then a handler."""

import os
from contextlib import suppress


class Slot:
    def __init__(self, server: str, number: int) -> None:
        self.number = number
        self.folder = f"{server}/{number}"
        self._hidden = f"{server}/.{number}"  # clients must never see a half-made slot
        os.mkdir(self._hidden, 0o700)
        for name in ("in", "out"):
            os.mkfifo(f"{self._hidden}/{name}", 0o600)
        self.request, in_place_of_writer = _both_ends(f"{self._hidden}/in")
        in_place_of_reader, self.reply = _both_ends(f"{self._hidden}/out")
        self._stand_ins = [in_place_of_writer, in_place_of_reader]
        os.write(self.reply, b"%d\n" % os.getpgrp())
        os.rename(self._hidden, self.folder)

    @property
    def descriptors(self) -> list[int]:
        return [self.request, self.reply, *self._stand_ins]

    @property
    def is_claimed(self) -> bool:
        return os.path.exists(f"{self.folder}/claim")

    def claim(self) -> bool:
        """Keep clients out of the slot. Returns False if a client already has the slot."""
        try:
            os.close(os.open(f"{self.folder}/claim", os.O_CREAT | os.O_EXCL, 0o600))
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True

    def leave_to_client(self) -> None:
        """Close our copies of the client's ends, to notice when the client closes its own."""
        while self._stand_ins:
            os.close(self._stand_ins.pop())

    def stop_reading(self) -> None:
        """Close `in`, so that a client which is still writing fails, and turns to the reply."""
        os.dup2(os.open(os.devnull, os.O_RDONLY), self.request)

    def end_reply(self) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.reply)

    def close(self) -> None:
        self.leave_to_client()
        os.close(self.request)
        os.close(self.reply)

    def remove(self) -> None:
        with suppress(OSError):
            os.rename(self.folder, self._hidden)
            for name in os.listdir(self._hidden):
                os.unlink(f"{self._hidden}/{name}")
            os.rmdir(self._hidden)


def _both_ends(path: str) -> tuple[int, int]:
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(reader, True)
    return reader, os.open(path, os.O_WRONLY)
