"""Finds harmful changes to Windows' registry, and to the lasting `PATH` that it holds."""

import re
from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.inputs import upstream
from hook_bridge_guards.calls.windows import text_of
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.system import rules
from hook_bridge_guards.targets.names import is_throwaway, word_set

_REMOVERS = word_set("remove-item remove-itemproperty clear-item rename-item move-item")
_SETTERS = word_set("set-itemproperty new-itemproperty set-item")
_SETS_A_VARIABLE = "[environment]::setenvironmentvariable"
PROGRAMS = _REMOVERS | _SETTERS | {"reg", "setx", ".deletesubkeytree", _SETS_A_VARIABLE}

_KEY = r"(?is)(?:.*registry::)?(hklm|hkcu|hkcr|hku|hkey_\w+):?(?:[\\/]+(.*))?"
_USERS_MAIN_KEY = (
    r"(software(/(classes|policies|microsoft(/windows( nt)?(/currentversion(/\w+)?)?)?))?"
    r"|environment|control panel|)"
)
_PROTECTS = (
    r"enablelua|consentpromptbehavior|windows defender|smartscreen|enablefirewall|runasppl"
    r"|uselogoncredential|fdenytsconnections|userauthentication|noautoupdate|localaccounttoken"
    r"|autoadminlogon|control.lsa\b|scriptblocklogging"
)
_STARTS_THE_MACHINE = (
    r"winlogon|image file execution"
    r"|controlset\w*.(services|control.(safeboot|session manager\b(?!.env)))"
)
_KEEPS_THE_PATH = r"[$%(]"


def findings(command: Command) -> Iterator[Finding]:
    program, text = command.program, text_of(command)
    verb = text.partition(" ")[0] if program == "reg" else ""
    if _replaces_the_path(command, text):
        yield rules.ESSENTIALS, "This replaces the whole of the lasting `PATH`."
    if program == ".deletesubkeytree" and re.search("localmachine|classesroot", text):
        yield rules.ESSENTIALS, "This deletes a part of the registry."
    words = [*command.args, *(word for each in upstream(command) for word in each.args)]
    for key in filter(None, (re.fullmatch(_KEY, each) for each in words)):
        is_the_users = key[1].lower() in ("hkcu", "hkey_current_user")
        name = (key[2] or "").lower().replace("\\", "/").rstrip("/*")
        if program in _REMOVERS or verb in ("delete", "restore"):
            is_one_value = program == "remove-itemproperty" or " /v " in text
            is_main = not is_one_value and re.fullmatch(_USERS_MAIN_KEY, name)
            if is_main or not (is_the_users or is_throwaway(name)):
                yield rules.ESSENTIALS, "This deletes a part of the registry."
        elif program in _SETTERS or verb == "add":
            if re.search(_PROTECTS, text):
                yield rules.PROTECTIONS, "This changes a protection's setting in the registry."
            elif not is_the_users and re.search(_STARTS_THE_MACHINE, text):
                yield rules.ESSENTIALS, "This changes how Windows starts, in the registry."


def _replaces_the_path(command: Command, text: str) -> bool:
    """A new value that holds no variable and no call cannot hold the old one."""
    if command.program == "setx":
        found = re.fullmatch(r"(?:/m )?path (.*)", text)
    elif command.program == _SETS_A_VARIABLE:
        found = re.fullmatch(r"path (.*)(machine|user)", text.replace("$null", ""))
    elif command.program not in _SETTERS | _REMOVERS and not text.startswith(("add ", "delete ")):
        return False
    else:
        found = re.search(r"environment\b.*(?:-name|/v) path\b(.*)", text)
    return found is not None and not re.search(_KEEPS_THE_PATH, found[1])
