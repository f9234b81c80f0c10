"""Follows `cd`, `pushd` and `popd`, under any of their names."""

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.named_files import file_operands
from hook_bridge.shell_analysis.paths import WorkingFolder, as_path
from hook_bridge.shell_analysis.syntax import Word

HOME = Word("~")
_NO_FOLDER = WorkingFolder(("/$drive",), is_complete=False)
_PLAIN_FLAGS = frozenset({"-Path", "-LiteralPath", "-ErrorAction"})


class FolderChanges:
    """What one shell remembers of the folders that it has been in."""

    def __init__(self, home: str) -> None:
        self._home = home
        self._previous: WorkingFolder | None = None
        self._pushed: list[WorkingFolder] = []

    def after(
        self, builtin: str, call: Call, before: WorkingFolder, *, is_posix: bool
    ) -> WorkingFolder:
        previous, self._previous = self._previous, before
        if builtin == "popd":
            return self._pushed.pop() if self._pushed and not call.args else before.uncertain()
        targets = call.operands if is_posix else [as_path(each) for each in file_operands(call)]
        target = targets[0] if targets else None
        if target == "-":
            return previous or before.uncertain()
        if builtin == "pushd":
            turns = is_posix and (target is None or target[:1] == "+")
            if turns or call.names - _PLAIN_FLAGS:
                self._pushed = []
                return before.uncertain()
            self._pushed.append(before)
        if is_posix or target:
            return before.entered(HOME if target is None else target, self._home)
        if target == "":  # a drive such as `HKLM:` holds no files
            return _NO_FOLDER
        # cmd only prints the folder. PowerShell may stay, go home, or go where a pipe says.
        return before if call.form.style == "slash" else before.uncertain()
