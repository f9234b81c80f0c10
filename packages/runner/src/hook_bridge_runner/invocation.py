"""What one call of the runner can know before it has the payload."""

import os
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from hook_bridge_runner.arguments import Arguments, parse

if TYPE_CHECKING:
    from hook_bridge_runner._generated.lock import Lock


class Invocation:
    """Each property may raise Refusal."""

    def __init__(self, argv: list[str]) -> None:
        self.argv = argv

    @cached_property
    def arguments(self) -> Arguments:
        return parse(self.argv)

    @cached_property
    def root(self) -> str:
        """The registry's folder, or empty."""
        return os.path.realpath(self.arguments.root) if self.arguments.root else ""

    @cached_property
    def lock(self) -> "Lock":
        from hook_bridge_runner.locked import read_lock  # imports the SDK, which may be broken

        return read_lock(self.root)

    def read_ahead(self) -> None:
        """A failure comes again when it matters."""
        with suppress(Exception):
            if self.root and not self.arguments.hooks:
                _ = self.lock
