"""Collects the files of one command line, as the words that name them become paths."""

from collections.abc import Iterable, Sequence

from hook_bridge._access import NAMES, READS, Named
from hook_bridge._generated.shell import Redirection, Work
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.named_files import named_files
from hook_bridge.shell_analysis.paths import WorkingFolder, as_path, is_a_switch
from hook_bridge.shell_analysis.pipes import Input
from hook_bridge.shell_analysis.placeholders import Placeholders
from hook_bridge.shell_analysis.redirections import Streams, opened
from hook_bridge.shell_analysis.syntax import Findings, Redirect


class LineFiles:
    def __init__(self, findings: Findings, home: str) -> None:
        self.found: list[Named] = []
        self.redirections: list[Redirection] = []
        self.is_posix = True
        """Whether the part of the line that is being followed is for a POSIX shell."""
        self._findings, self._home, self._is_on_windows = findings, home, home[1:2] == ":"

    def note(self, named: Iterable[Named], place: WorkingFolder) -> list[Named]:
        """Add the paths that these words mean in `place`, and return them."""
        files: list[Named] = []
        for word, access in named:
            paths = place.resolve(word if self.is_posix else as_path(word), self._home)
            if not self._findings.spend(0, sum(map(len, paths))):
                break
            files += [(path, access) for path in paths]
        self.found += files
        return files

    def note_paths(self, words: Iterable[str], place: WorkingFolder) -> list[Named]:
        """Note paths that are only named."""
        return self.note([(each, NAMES) for each in words], place)

    def redirect(self, redirects: list[Redirect], outer: Streams, place: WorkingFolder) -> Streams:
        """Note what redirections open, and return the streams that are then in force."""

        def targets(word: str) -> list[str]:
            return [path for path, _ in self.note_paths([word], place)]

        has_nul = self._is_on_windows and not self.is_posix  # Git Bash makes a file `nul`
        own = opened(redirects, targets, has_nul=has_nul)
        self.redirections += own.redirections
        self.found += own.files
        return outer.then(own) if self._findings.spend(0, outer.size // 8) else outer

    def enter(
        self, folders: Sequence[str], place: WorkingFolder, *, is_sure: bool
    ) -> tuple[WorkingFolder, list[Named]]:
        """Where a command works after it has changed to these folders, and their paths."""
        files: list[Named] = []
        for each in folders:
            files += self.note_paths([each], place)
            inside = place.entered(each if self.is_posix else as_path(each), self._home)
            place = inside if is_sure else place.either(inside).uncertain()
        return place, files

    def named_by(
        self, call: Call, work: Work, piped: Input, placeholders: Placeholders
    ) -> Iterable[Named]:
        """The words by which a call names files, which are not yet noted."""
        named = named_files(
            call.with_slashes() if self._is_on_windows or not self.is_posix else call,
            work,
            stdin=piped.text,
            has_input=piped.is_given,
            piped=piped.files,
            readings=placeholders.readings,
        )
        if self._is_on_windows and not self.is_posix and call.form.style != "cmdlet":
            return ((word, how) for word, how in named if how > READS or not is_a_switch(word))
        return named
