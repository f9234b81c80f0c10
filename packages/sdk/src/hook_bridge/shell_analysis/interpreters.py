"""Finds the program that an interpreter such as `python` or `node` is given on the command line."""

import re

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.inline.effects import Effects
from hook_bridge.shell_analysis.paths import is_stream
from hook_bridge.shell_analysis.syntax import Redirect, Stdin, is_computed

_MAX_CODE = 500_000
_ONLY_AN_EXPANSION = r"(?s)\s*+(\$\w+|\$\{.*\}|\$\(.*\)|`.*`)\s*"


def effects_of(call: Call, stdin: Stdin) -> Effects:
    """What the text shows of an interpreter's program. A script file shows nothing."""
    operands = [*call.operands, *call.rest]
    pieces = call.values(*call.form.code)
    if call.path[-1] == "eval" or pieces == ["-e"]:  # `deno eval CODE`, `node -p -e CODE`
        pieces = operands[:1]
    if _runs_its_input(call, operands, has_code=bool(pieces)):
        is_piped = not operands or operands[0] == "-" or operands[0].endswith("stdin")
        if isinstance(stdin, str) and is_piped:
            pieces = [*pieces, stdin]
        elif not (is_piped and isinstance(stdin, Redirect) and not is_stream(stdin.target)):
            return Effects(is_hidden=True)
    effects = Effects()
    for code in pieces:
        _read(code, call.form.language, effects)
    return effects


def _runs_its_input(call: Call, operands: list[str], *, has_code: bool) -> bool:
    if call.names & {"--version", "--help"} and not operands and not has_code:
        return False
    if call.form.language != "other" and "-i" in call.names:  # a prompt follows the program
        return True
    if has_code or (call.form.quirk == "python" and "-m" in call.names):
        return False
    return is_stream(operands[0]) if operands else call.form.style == "ordered"


def _read(code: str, language: str | None, effects: Effects) -> None:
    if is_computed(code) and re.fullmatch(_ONLY_AN_EXPANSION, code):
        effects.is_hidden = True
    elif len(code) > _MAX_CODE:
        effects.is_hidden |= language != "other"
    elif language == "python":
        from hook_bridge.shell_analysis.inline import python  # few commands need these

        python.read(code, effects)
    elif language == "javascript":
        from hook_bridge.shell_analysis.inline import javascript

        javascript.read(code, effects)
    else:
        from hook_bridge.shell_analysis.inline import others

        others.read(code, effects)
