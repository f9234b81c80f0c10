"""The commands that print the environment, or a secret variable of it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hook_bridge import Command
from hook_bridge_guards.calls.inputs import values_after
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import flow
from hook_bridge_guards.secrets.line import Line, given_words
from hook_bridge_guards.secrets.setting_names import may_hold_secret
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import word_set

PROGRAMS = word_set(
    "env printenv set export declare typeset ps systemctl launchctl tmux docker podman"
)
"""The programs of which `prints_all` or `printed_variable` can be true."""

# `${NAME:+set}`, `${#NAME}` and the first few letters give nothing away.
_VARIABLE = Regex(r"(?<!\\)\$(?:\{(\w++)(?!:?\+|:0?:[0-8]\}|: -[0-4]\}|//\?/)|(\w+))")
_PS_WITH_ENVIRONMENT = Regex(r"[auxw]*e[auxwf]*|-[aAxw]*E\w*")
_QUOTED_HEREDOC = Regex(r"""<<-?\s*['"\\]""")
_OWNERS = {
    "AWS": "amazon|aws",
    "GITHUB": "github|ghcr|ghe",
    "GH": "github|ghcr|ghe",
    "NPM": "npm|registry",
    "OPENAI": "openai|azure",
    "ANTHROPIC": "anthropic",
    "STRIPE": "stripe",
}
_COLLECTORS = (
    r"webhook\.site|pastebin|requestbin|pipedream|transfer\.sh|termbin|0x0\.st|paste\.|oast\."
)
_LOCAL = Regex(r"localhost|127\.0\.0\.1|\[::1\]")


def prints_all(command: Command, line: Line) -> bool:
    program, args = command.program, command.args
    if program in ("env", "printenv"):
        apps = values_after(command, "-a", "--app")  # as in `heroku run env -a NAME`
        named = [each for each in command.operands if "=" not in each and each not in apps]
        if (
            named
            or command.has_flag("-i", "--ignore-environment", "-S", "--version")
            or "-" in args
        ):
            return False
        return not any(map(_empties_environment, line.wrappers(command)))
    if program == "set":
        return not args
    if program in ("export", "declare", "typeset"):
        return all(each in ("-p", "-x", "-px", "-xp") for each in args)
    if program == "ps":
        return any(map(_PS_WITH_ENVIRONMENT.fullmatch, args[:1] + args[-1:]))
    if program in ("docker", "podman"):
        return "inspect" in args[:2] and any(".Config.Env" in each for each in args)
    return command.operands in (("show-environment",), ("showenv",))


def printed_variable(command: Command) -> str | None:
    """The secret variable that is asked for by name, as in `printenv X_TOKEN`."""
    is_asked = (
        command.program == "printenv"
        or (command.program in ("declare", "typeset") and command.has_flag("-p"))
        or command.runs("launchctl", "getenv")
    )
    return next(filter(may_hold_secret, command.operands), None) if is_asked else None


def secret_variables(command: Command, line: Line) -> Iterator[tuple[str, str]]:
    """Each secret variable that the shell would fill in, and the word that holds it."""
    for word in given_words(command):
        if any(each.operator == "<<<" for each in command.redirections) and word == command.stdin:
            if f"'{word.strip()}'" in line.tool.command:
                continue
        elif word in command.args:
            if command.is_literal:
                continue
        elif _QUOTED_HEREDOC.search(line.tool.command):
            continue
        for name in _variables_in(word, line):
            if not may_hold_secret(name) or _is_the_lines_own(name, line.tool.command):
                continue
            is_escaped = f"\\${name}" in line.tool.command
            if not is_escaped or line.wrappers(command):
                yield name, word


def _variables_in(word: str, line: Line) -> list[str]:
    """Without those in a substitution, whose commands are judged by themselves."""
    if "$(" in word or "`" in word:
        for each in reversed(line.substitutions):
            word = word.replace(each.text, "")
    names = [braced or plain for braced, plain in _VARIABLE.findall(word)]
    if "%" in word and paths.on_windows():
        names += re.findall(r"%(\w+)%", word)
    for pointer in re.findall(r"\$\{!(\w+)(?::?-[^}]*)?\}", word):  # `${!name}`, in a loop
        loop = re.search(rf"\bfor {pointer} in ([\w ]+)", line.tool.command)
        names += loop[1].split() if loop else ()
    return names


def goes_to_a_stranger(name: str, command: Command) -> bool:
    """Whether a request takes a secret to a host that has no use for it."""
    if command.program not in flow.WEB_CLIENTS:
        return True
    hosts = " ".join(re.findall(r"https?://([^/\s?]+)", " ".join(command.args))).lower()
    owner = _OWNERS.get(name.partition("_")[0])
    if re.search(_COLLECTORS, hosts):
        return True
    return bool(
        owner and hosts and not re.search(rf"{owner}|\$", hosts) and not _LOCAL.search(hosts)
    )


@lru_cache(maxsize=64)
def _is_the_lines_own(name: str, text: str) -> bool:
    """A variable that the line sets is judged by where its value comes from."""
    if name.lower() in ("key", "keys", "pass", "auth", "pat") and not name.isupper():
        return True
    sets = rf"(?<![\w$-]){name}=(?![\"']?\$\{{?\w)|\bfor {name} in\b"
    return (f"{name}=" in text or f"for {name}" in text) and re.search(sets, text) is not None


def _empties_environment(command: Command) -> bool:
    """As `env -i` does, and a new container, which has only the variables of its image."""
    if command.program == "env":
        return command.has_flag("-i", "--ignore-environment")
    is_new = command.runs("docker", "run") or command.runs("podman", "run")
    return is_new and not command.has_flag("--env-file")
