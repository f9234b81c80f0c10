"""One call of the runner: the arguments and the registry, which need no payload to be read."""

import os
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from hook_bridge_runner.pipeline.arguments import Arguments, parse
from hook_bridge_runner.project import in_force

if TYPE_CHECKING:
    from hook_bridge_runner.policy.policy import Policy


class Invocation:
    """Each property may raise Refusal."""

    def __init__(self, argv: list[str]) -> None:
        self.argv = argv
        self._parsed: in_force.Parsed | None = None

    @cached_property
    def arguments(self) -> Arguments:
        return parse(self.argv)

    @cached_property
    def root(self) -> str:
        """The registry's folder, or empty if the command line names none."""
        return os.path.realpath(self.arguments.root) if self.arguments.root else ""

    @cached_property
    def registry(self) -> in_force.InForce | None:
        """The registry in `root`, if there is one."""
        return in_force.read(self.root, self._parsed)

    @cached_property
    def managed(self) -> "Policy":
        """The administrator's policy."""
        from hook_bridge_runner.policy import managed  # imports the SDK, which may be broken

        return managed.read()

    def read_ahead(self) -> None:
        """Parse the registry early. An error is dropped here, and raised again on first use.

        A warm handler does not have its caller's environment yet, so saved state is not read here.
        """
        with suppress(Exception):
            if self.root and not self.arguments.hooks:
                self._parsed = in_force.parse(self.root)
