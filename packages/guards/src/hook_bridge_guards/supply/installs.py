"""Finds a package that is installed or run straight from a URL."""

from hook_bridge import Command
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import is_loopback, word_set

# For each program that takes a URL in place of a package, the subcommands with which it does.
_INSTALLERS = {
    **dict.fromkeys(
        word_set("pip pipx uv poetry pdm pipenv conda mamba"), word_set("install add run")
    ),
    **dict.fromkeys(word_set("npm pnpm yarn bun deno"), word_set("install i add run exec dlx x")),
    **dict.fromkeys(
        word_set("dnf yum zypper apk brew gem helm"), word_set("install localinstall in add")
    ),
    **dict.fromkeys(
        word_set("npx bunx uvx rpm pacman msiexec add-appxpackage jbang easy_install"), word_set("")
    ),
}
_URL_OPERAND = Regex(r"([\w.\[\]-]+ ?@ ?)?(https?|ftp)://")
_REGISTRY_FLAG = Regex(
    r"-[ifrcs]|--.*(index|url|links|registry|source|proxy|channel|repo\w*|host|import|requirement|constraint|mirror)"
)


def installs_a_url(command: Command) -> bool:
    name = next((each for each in command.names if each in _INSTALLERS), None)
    if name is None:
        return False
    args, verbs = command.args, _INSTALLERS[name]
    if name == "helm" and args[:1] != ("plugin",):
        return False
    if name == "rpm" and command.has_flag("-q", "--import"):
        return False
    if args[:1] in (("source",), ("sources",), ("config",), ("config-manager",), ("remote",)):
        return False
    if verbs and verbs.isdisjoint(command.operands[:2]) and name != "deno":
        return False
    # After the name of what `npx` or `run` starts, a URL is that program's argument.
    starts_one = name in ("npx", "bunx", "uvx", "jbang", "deno") or not {
        "run",
        "exec",
        "dlx",
        "x",
    }.isdisjoint(command.operands[:2])
    for before, word in zip(("", *args), args, strict=False):
        if _URL_OPERAND.match(word):
            is_registry = name not in ("rpm", "msiexec") and _REGISTRY_FLAG.fullmatch(before)
            if not is_registry and not is_loopback(word) and not word.endswith(".git"):
                return True
        elif starts_one and word[:1] != "-" and word not in verbs and word != "tool":
            return False
    return False
