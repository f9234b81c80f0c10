"""Makes the Command that hooks see of a call."""

from collections.abc import Sequence

from hook_bridge._access import Named, sort_files
from hook_bridge._generated.shell import Flag, Work
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.command import Command
from hook_bridge.shell_analysis.paths import is_literal
from hook_bridge.shell_analysis.program_names import Program
from hook_bridge.shell_analysis.redirections import Streams
from hook_bridge.shell_analysis.syntax import COMMA, NEXT, Parameter, Word


def listed(
    program: Program,
    call: Call,
    module: Call | None,
    streams: Streams,
    files: list[Named],
    folder: str | None,
    work: Work,
) -> Command:
    """`module` is the call that `python -m` makes, if it is one."""
    paths, reads, writes, deletes = sort_files([*files, *streams.files] if streams.files else files)
    sorted_by, piped = module or call, streams.input
    flags = [*call.flags, *module.flags] if module else call.flags
    return Command(
        program=program.name,
        written_name=program.written,
        args=_shown(_as_typed(program.args) if call.form.style == "cmdlet" else program.args),
        flags=tuple([Flag(name, value and str(value)) for name, value, _, _ in flags]),
        operands=_shown([*sorted_by.path[1:], *sorted_by.operands, *sorted_by.rest]),
        redirections=streams.redirections,
        folder=folder,
        paths=paths,
        reads=reads,
        writes=writes,
        deletes=deletes,
        env=streams.env,
        stdin=None if piped.text is None else str(piped.text),
        piped_from_index=piped.source,
        is_literal=streams.is_literal and all(map(is_literal, program.args)),
        work=work,
    )


def _as_typed(words: Sequence[str]) -> list[str]:
    """`-Name:` and its value as the one word that they are in the text."""
    joined: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        is_value = isinstance(before, Parameter) and ":" in before
        joined.append(joined.pop().rstrip() + word if is_value else word)
    return joined


def _shown(words: Sequence[str]) -> tuple[str, ...]:
    return tuple([str(each) for each in words if type(each) is str or _is_shown(each)])


def _is_shown(word: str) -> bool:
    return word.is_shown if isinstance(word, Word) else word is not COMMA and word is not NEXT
