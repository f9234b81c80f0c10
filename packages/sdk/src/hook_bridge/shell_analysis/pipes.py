"""What a command gets on its input, as far as the text tells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hook_bridge.shell_analysis import found_files, windows_files
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.named_files import file_operands
from hook_bridge.shell_analysis.paths import below
from hook_bridge.shell_analysis.syntax import Word, as_written, is_computed, slashed, supplied
from hook_bridge.shell_analysis.table import dotnet, names
from hook_bridge.shell_analysis.words import ansi_c

_CONVERSION = re.compile(r"%[-+ #0-9.]{0,12}([a-zA-Z%])")
_XARGS_WORD = re.compile(r"""(?:"[^"\n]*+"|'[^'\n]*+'|\\.|[^\s"'\\])++""")
_XARGS_QUOTING = re.compile(r""""([^"]*)"|'([^']*)'|\\(.)""")
_NUL = re.compile(r"\\0{1,3}(?![0-7])")
_MAX_REPEATED = 1_000_000


class Input(NamedTuple):
    source: int | None = None
    """The place in the list of the command before this one in a pipe."""
    text: str | None = None
    files: Sequence[str] = ()
    """Globs for the file names that the input lists, as `find` prints them."""
    is_given: bool = False
    """Whether there is a pipe or a redirection at all."""
    is_exact: bool = False
    """Whether `text` is sure, as a heredoc's is. What `echo` prints differs between shells."""

    def used_up(self) -> "Input":
        return Input(self.source, is_given=self.is_given)


def output_of(call: Call, given: Input, index: int) -> Input:
    """What the next command in a pipe gets from this call, which is at `index` in the list."""
    program, text = call.path[0], None
    if program == "write-output":
        return _written(call, given, index)
    if program == "win:echo":
        text = " ".join(call.args) + "\n"
    elif program == "echo":
        text = _echoed(call.args)
    elif program == "printf" and call.rest and "-v" not in call.names:
        text = _printed(call.rest[0], call.rest[1:])
    elif program == "tee" or (program == "cat" and set(call.args) <= {"-"}):
        return given._replace(source=index, is_given=True)
    if text is not None and any(map(is_computed, call.args)):
        text = supplied(text)
    return Input(index, text, _listed(call, given), True)


def _written(call: Call, given: Input, index: int) -> Input:
    words = call.values("-InputObject")
    if not words:
        return given._replace(source=index, is_given=True)
    text = "".join(f"{each}\n" for each in words)
    is_exact = not call.fails and not any(map(is_computed, words))
    files = [slashed(each) for each in words if "\n" not in each]
    return Input(index, text if is_exact else supplied(text), files, True, is_exact)


def _echoed(args: Sequence[str]) -> str:
    count = 0
    while count < len(args) and re.fullmatch(r"-[neE]+", args[count]):
        count += 1
    flags, text = "".join(args[:count]), " ".join(args[count:])
    return (_unescaped(text) if "e" in flags else text) + ("" if "n" in flags else "\n")


def _printed(form: str, args: Sequence[str]) -> str | None:
    """printf uses its format again until the arguments run out. Widths are ignored."""
    pieces = _CONVERSION.split(form)
    taken = sum(each != "%" for each in pieces[1::2])
    rounds = -(-len(args) // taken) if taken and args else 1
    if rounds > 1 and rounds * len(form) > _MAX_REPEATED:
        return None
    pieces[::2] = map(_unescaped, pieces[::2])
    left, text = iter(args), []
    for _ in range(rounds):
        for at, piece in enumerate(pieces):
            if at % 2 and piece != "%":
                piece = _unescaped(next(left, "")) if piece == "b" else next(left, "")
            text.append(piece)
    return "".join(text)


def _unescaped(text: str) -> str:
    return "\0".join(map(ansi_c, _NUL.split(text)))


def _listed(call: Call, given: Input) -> Sequence[str]:
    program = call.path[0]
    if call.form.style == "cmdlet":
        starts = file_operands(call := call.with_slashes()) or given.files
        if program == "get-childitem":
            return windows_files.children(call, starts or ["."])
        passes_on = program in names.PASS_FILES_ON or program == "foreach-object"
        return starts if passes_on or program in names.NAME_FILES else ()
    if program in dotnet.HOLD_A_PATH:
        return file_operands(call.with_slashes())[:1]
    if program in names.FINDERS:
        if program in ("fd", "fdfind"):
            return found_files.by_fd(call)
        return found_files.by_find(call.written_args, may_be_whole=False)
    if program in ("locate", "plocate", "mlocate", "mdfind"):  # these search the whole disk
        if folders := call.values("-onlyin"):
            return [below(each, "**") for each in folders]
        patterns = [*call.operands, *call.values("-name")]
        return [each if each[:1] in "/~$" else f"/**/{each}" for each in patterns if each]
    searches = call.path[-1] in ("grep", "rg", "ag") and call.names & names.LIST_FILES
    if searches or call.path in (("ls",), ("git", "ls-files")):
        starts = file_operands(call) or ["."]
        if isinstance(starts[-1], Word) and starts[-1].stands_for:  # as in `xargs grep -l`
            return starts[-1].stands_for[1]
        is_flat = program == "grep" and not call.names & {"-r", "-R", "--recursive"}
        return [each if is_flat or "*" in each else below(each, "**") for each in starts]
    return given.files if program in names.LINE_FILTERS else ()


def xargs_words(call: Call, given: Input) -> Sequence[str]:
    """The arguments that xargs makes of its input."""
    text = given.text
    if call.names & {"-a", "--arg-file"}:
        return ()
    if text is None:
        return given.files
    if call.names & {"-0", "--null"}:
        words = text.split("\0")
    elif delimiters := call.values("-d", "--delimiter"):
        words = text.split(ansi_c(delimiters[-1]) or "\0")
    elif call.names & {"-I", "-i", "--replace"}:
        words = [each.strip() for each in text.split("\n")]
    else:
        words = [_XARGS_QUOTING.sub(r"\1\2\3", each) for each in _XARGS_WORD.findall(text)]
    return [as_written(each) if is_computed(text) else each for each in words if each]
