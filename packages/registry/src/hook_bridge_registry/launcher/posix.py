"""Builds the text of the launcher, `.agnos/launch`, which is the same in every project."""

import shlex
from collections import defaultdict
from textwrap import indent

from hook_bridge_registry.launcher import refusals, templates
from hook_bridge_registry.launcher.refusals import NO_RUNNER
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.project import spare_launcher

_BEFORE = f"{NO_RUNNER} Tell the user: install hook-bridge (`uv tool install "
_AFTER = "), then run `hook-bridge install` here."
# A string, a comment or its start or end, a brace, a colon or a comma.
_JSON_TOKEN = r""""([^"\\]|\\.)*"|//.*|/\*([^*]|\*+[^*/])*\*+/|/\*|\*/|[{}:,[]"""
_PROJECT_RUNNER = """\
agnos_ask "$agnos/.venv/bin/hook-bridge-runner" "$@"
agnos_ask "$agnos/.venv/Scripts/hook-bridge-runner.exe" "$@"
"""


def text(*, user: bool) -> str:
    """The launcher's text.

    The user's own launcher runs no file of a project's, since that would bypass folder trust.
    """
    denials, silences = {}, defaultdict(list)
    for harness, reply in refusals.silences(ADAPTERS.values()).items():
        silences[f"echo {shlex.quote(reply)}"].append(f"{harness}:*")
    for each, events in refusals.by_reply(ADAPTERS.values()).items():
        action = "agnos_deny" if each.is_gate else "agnos_withhold"
        call = shlex.join([action, each.words, each.reply])
        harness, _, name = events[0].partition(":")
        if forms := refusals.by_tool(ADAPTERS[harness], ADAPTERS[harness].events[name]):
            arms = "".join(
                f"\n      *{shlex.quote(sign)}*) {shlex.join([action, each.words, reply])} ;;"
                for sign, reply in forms.items()
            )
            call = f"case $(cat) in{arms}\n      *) {call} ;;\n      esac"
        denials[call.replace(refusals.WHY, "'\"$agnos_why\"'")] = events
    every = ((each.id, event) for each in ADAPTERS.values() for event in each.events.values())
    by_exit = [f"2:{harness}:{event.name}" for harness, event in every if event.denies_by_exit]
    return templates.fill(
        "launch.sh",
        BEFORE_SOURCE=shlex.quote(_BEFORE),
        AFTER_SOURCE=shlex.quote(_AFTER),
        JSON_TOKEN=shlex.quote(_JSON_TOKEN),
        INSTALL_FROM=shlex.quote(f"\n{templates.read('install_from.awk')}"),
        DENIED_BY_EXIT="|".join(by_exit) or "none",
        POINTER=spare_launcher.POINTER,
        PROJECT_RUNNER="" if user else _PROJECT_RUNNER,
        SCOPE="--user " * user,
        SET_PYTHON_PATHS_ASIDE=indent(spare_launcher.SET_PYTHON_PATHS_ASIDE, "  "),
        REFUSALS=_cases(denials),
        SILENCES=_cases(silences),
    )


def _cases(patterns_by_action: dict[str, list[str]]) -> str:
    pairs = patterns_by_action.items()
    return "\n".join(f"    {'|'.join(patterns)})\n      {action} ;;" for action, patterns in pairs)
