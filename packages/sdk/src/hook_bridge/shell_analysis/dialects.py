"""What differs between shells: how a line is read, and what a command's first word stands for."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from hook_bridge.shell_analysis import grammar, program_names, scanner
from hook_bridge.shell_analysis.program_names import Program
from hook_bridge.shell_analysis.syntax import Findings, Script, Step


class Dialect(NamedTuple):
    scan: Callable[[str, Findings], Step[Script]]
    plan: Callable[[list[str]], tuple[grammar.Move, ...] | None]
    program: Callable[[Sequence[str]], Program]


POSIX = Dialect(
    lambda text, findings: scanner.Scanner(text, findings).script(),
    grammar.plan,
    program_names.on_posix,
)


@cache
def dialect_named(name: str) -> Dialect:
    if name == "posix":
        return POSIX
    if name == "powershell":
        from hook_bridge.shell_analysis.powershell import grammar as its_grammar
        from hook_bridge.shell_analysis.powershell import programs
        from hook_bridge.shell_analysis.powershell.scanner import Scanner

        return Dialect(lambda *given: Scanner(*given).script(), its_grammar.plan, programs.program)
    from hook_bridge.shell_analysis.cmd import scanner as cmd

    return Dialect(lambda *given: cmd.Scanner(*given).script(), grammar.plan, program_names.in_cmd)
