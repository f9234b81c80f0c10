"""How PowerShell and cmd print the environment, or a secret variable of it."""

import re
from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.windows import text_of
from hook_bridge_guards.secrets import environment, filters
from hook_bridge_guards.secrets.flow import Fate, Shape
from hook_bridge_guards.secrets.powershell_flow import PowerShellFlow
from hook_bridge_guards.secrets.setting_names import may_hold_secret
from hook_bridge_guards.targets.names import word_set

PROGRAMS = word_set("get-childitem get-item get-content get-itemproperty set reg")
EVERYTHING = "the whole environment"


def printed_by(command: Command, *, is_cmd: bool) -> tuple[str, Shape] | None:
    """What a command that lists variables gives away, as a phrase."""
    text = text_of(command)
    if command.program == "set":  # cmd's lists each variable whose name starts with its word
        patterns = [f"{text}*"] if is_cmd and re.fullmatch(r"\w+", text) else []
    elif re.search(r"^(query|-path) hk\w+:?\\(.*\\)?environment\b", text):
        patterns = re.findall(r"(?:/v|-name) (\S+)", text) or ["*"]
    elif command.has_flag("-Name") or command.program == "reg":
        return None
    else:
        patterns = [each or "*" for each in re.findall(r"(?:^| )env:[\\/]?(\S*)", text)]
    for pattern in patterns:
        if not pattern.strip("*"):
            return EVERYTHING, "settings"
        test = filters.may_be_in_a_secrets_name if "*" in pattern else may_hold_secret
        if test(pattern.strip("*").upper()):
            return f"the secret `{pattern.upper()[:60]}`", "value"
    return None


def in_expressions(flow: PowerShellFlow) -> Iterator[tuple[Fate, str]]:
    """What becomes of each `$env:X_TOKEN`, and of what .NET is asked for."""
    text = flow.outline.text
    named = [
        (variable[5:].upper(), stage, start, end)
        for variable, start, end, stage in flow.outline.variables
        if variable.startswith("$env:")
    ]
    if "getenvironmentvariable" in text.lower():
        for start, given in flow.calls(":getenvironmentvariables"):
            yield flow.of_value(given.stage, start, given.end, "settings"), EVERYTHING
        for start, given in flow.calls(":getenvironmentvariable"):
            name = re.match(r"""\(\s*['"](\w+)""", text[given.start : given.end])
            # A loop's names stand before it.
            names = (
                [name[1]]
                if name
                else re.findall(r"""['"]([A-Z_]+)['"]""", text[max(start - 500, 0) : start])
            )
            named += ((each.upper(), given.stage, start, given.end) for each in names)
    own = set(re.findall(r"""\$ENV:(\w++) ?= ?['"][^$]""", text.upper()))
    for variable, stage, start, end in named:
        if may_hold_secret(variable) and variable not in own:
            fate = flow.of_value(stage, start, end, "value")
            sender = flow.sender if fate == "sent" else None
            if sender is None or environment.goes_to_a_stranger(variable, sender):
                yield fate, f"the secret `{variable[:60]}`"
