"""The result of analysing a command line."""

from collections.abc import Callable
from typing import NamedTuple

from hook_bridge._access import Files
from hook_bridge._generated.shell import Redirection, Work
from hook_bridge.errors import BoundaryError
from hook_bridge.shell_analysis.command import Command


class Listing(NamedTuple):
    """Everything that a command line runs and names."""

    commands: tuple[Command, ...]
    redirections: tuple[Redirection, ...]
    files: Files
    remote: "Callable[[], Analysis] | None"
    """Analyses what the line runs elsewhere, if it does."""

    @property
    def paths(self) -> tuple[str, ...]:
        return self.files.paths


class Analysis(NamedTuple):
    """The fields of a shell tool that are derived from its text. An Analysis is immutable."""

    listing: Listing | None
    """None past the limits, because a guard would take a part of the lists for the whole."""
    is_understood: bool
    works: tuple[Work, ...]
    """Each class of work other than reading: first of the commands in order, then of the rest."""
    is_invalid: bool = False
    """Whether the line is not valid in its dialect."""
    parts: tuple[tuple[str, str], ...] = ()
    """Of a line in several dialects: each that counts, and as much of the line as it runs."""

    @property
    def is_read_only(self) -> bool:
        return not self.works

    @property
    def commands(self) -> tuple[Command, ...]:
        return self._whole().commands

    @property
    def redirections(self) -> tuple[Redirection, ...]:
        return self._whole().redirections

    @property
    def paths(self) -> tuple[str, ...]:
        return self._whole().paths

    @property
    def files(self) -> Files:
        return self._whole().files

    @property
    def remote_commands(self) -> tuple[Command, ...]:
        remote = self._whole().remote
        return remote().commands if remote else ()

    def _whole(self) -> Listing:
        if self.listing is None:
            raise BoundaryError(
                "The command line is too long or too deeply nested to check. "
                "Split it into shorter commands"
            )
        return self.listing
