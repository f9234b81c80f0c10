"""A harness's own terminal interface, in a tmux server of the test's own."""

import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from support import eventually, need

COLUMNS, ROWS = 100, 300  # tall, so that nothing scrolls out of sight
PATIENCE = 120  # seconds
_FRAMES = re.compile("[\u2500-\u259f]")


class Terminal:
    """What a person does at a terminal: read the screen, and press keys."""

    def __init__(self, socket: str) -> None:
        self._tmux = [need("tmux"), "-u", "-f", os.devnull, "-S", socket]

    def tmux(self, *arguments: str, **options) -> str:
        return subprocess.check_output([*self._tmux, *arguments], encoding="utf-8", **options)

    @property
    def screen(self) -> str:
        return re.sub(r"\n{3,}", "\n\n", self.tmux("capture-pane", "-p", "-S", "-"))

    @property
    def text(self) -> str:
        """The screen's words on one line, so that it does not matter where they wrap."""
        unframed = _FRAMES.sub(" ", self.screen)
        return " ".join(re.sub(r"(?<=\w-) *\n *(?=\w)", "", unframed).split())

    def wait_for(self, pattern: str) -> re.Match[str]:
        found = eventually(lambda: re.search(pattern, self.text), seconds=PATIENCE)
        assert found, f"{pattern!r} never showed:\n{self.screen}"
        return found

    def wait_until_still(self, seconds: float = 2) -> None:
        deadline = time.monotonic() + PATIENCE
        while (text := self.text) and eventually(lambda: self.text != text, seconds=seconds):
            assert time.monotonic() < deadline, f"it never came to rest:\n{self.screen}"

    def has_ended(self) -> bool:
        return self.tmux("display-message", "-p", "#{pane_dead}").strip() == "1"

    def enter(self, words: str) -> None:
        before = self.text.count(words)
        self.tmux("send-keys", "-l", words)
        assert eventually(lambda: self.text.count(words) > before, seconds=PATIENCE), self.screen
        time.sleep(0.3)  # an Enter on the heels of the last letter is taken for a pasted newline
        self.tmux("send-keys", "Enter")

    def choose(self, option: str) -> None:
        """Pick an option of a dialog, once that shows."""
        marked = re.compile(rf"[\u276f\u203a\u2192] (\d\. )?{re.escape(option)}")
        self._close(option, lambda text: "Enter" if marked.search(text) else "Down")

    def decline(self, option: str) -> None:
        """Say no to the dialog that has this option, once that shows."""
        self._close(option, lambda text: "Escape")

    def _close(self, option: str, key_for: Callable[[str], str]) -> None:
        """A dialog may drop a key that comes just after it opens, or go back to its first option."""

        def next_key() -> str | None:
            return key_for(text) if option in (text := self.text) else None

        self.wait_for(re.escape(option))
        for _ in range(12):
            if (key := next_key()) is None:
                return
            self.tmux("send-keys", key)
            eventually(lambda key=key: next_key() != key, seconds=10)
        raise AssertionError(f"the dialog with {option!r} stays open:\n{self.screen}")


@contextmanager
def opened(argv: list[str], cwd: Path, env: dict[str, str]) -> Iterator[Terminal]:
    with TemporaryDirectory() as folder:  # a socket's path must be short
        terminal = Terminal(f"{folder}/tmux")
        size = ["-x", str(COLUMNS), "-y", str(ROWS)]
        start = ["new-session", "-d", "-P", "-F", "#{pane_pid}", *size, "--", *argv]
        keep_last_words = ["set-option", "-g", "remain-on-exit", "on", ";"]
        harness = int(terminal.tmux(*keep_last_words, *start, cwd=cwd, env=env))
        try:
            yield terminal
        finally:
            with suppress(ProcessLookupError):
                os.killpg(harness, signal.SIGKILL)
            terminal.tmux("kill-server")
