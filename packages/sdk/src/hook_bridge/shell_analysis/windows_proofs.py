"""The cmdlets and Windows programs that only read if their arguments pass a test."""

import re
from collections.abc import Callable

from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.forms import Quirk
from hook_bridge.shell_analysis.syntax import Block
from hook_bridge.shell_analysis.table import dotnet, names

_WMIC_FORMATS = ("list", "csv", "table", "value")  # any other is a style sheet, which runs code


def member_of(call: Call) -> list[str]:
    """The property or method that `ForEach-Object` is given in place of a block, and its values."""
    given = [*call.values("-MemberName"), *call.values("-Process")]
    return [each for each in given if not isinstance(each, Block)]


def _gets_properties(call: Call) -> bool:
    return all(each.lower() in dotnet.HARMLESS_MEMBERS for each in member_of(call)[:1])


def _makes_a_value(call: Call) -> bool:
    types = [re.findall(r"[^][, ]+", each) for each in call.values("-TypeName")]
    names = [dotnet.type_name(name) for each in types for name in each]
    return bool(names) and all(map(dotnet.HARMLESS_TYPE.fullmatch, names))


def _loads_a_part_of_dotnet(call: Call) -> bool:
    is_plain = call.names - {"-ErrorAction"} == {"-AssemblyName"} and not call.operands
    return is_plain and all(
        re.fullmatch(r"(?i)system(\.\w+)+(?<!\.dll)", each) for each in call.values("-AssemblyName")
    )


def _asks_wmic(call: Call) -> bool:
    words = {each.lower() for each in call.operands}
    is_plain = call.names <= {"/format", "/value", "/all"} and not call.possible_flags
    is_plain &= all(each.lower() in _WMIC_FORMATS for each in call.values("/format"))
    return is_plain and bool(words & {"get", "list"}) and not words & {"call", "set", "delete"}


def _asks_netsh(call: Call) -> bool:
    words = [each.lower() for each in call.operands[:5]]
    before = words[: words.index("show")] if "show" in words and "wlanreport" not in words else None
    return before is not None and not call.flags and names.NETSH_CONTEXTS.issuperset(before)


PROOFS: dict[Quirk | None, Callable[[Call], bool]] = {
    "member": _gets_properties,
    "object": _makes_a_value,
    "assembly": _loads_a_part_of_dotnet,
    "wmic": _asks_wmic,
    "netsh": _asks_netsh,
    "attributes": lambda call: not any(each[:1] in "+-" for each in call.args),
    "session": lambda call: not call.operands[1:],  # the first of two is a computer
}
