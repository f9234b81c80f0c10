"""Builds the text of the launcher, `.agnos/launch`, which is the same in every project."""

import json
import shlex
from collections import defaultdict
from importlib.resources import files
from textwrap import indent

from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.refuse import doubtful_words, shown_refusal, withholding
from hook_bridge_runner.project import spare_launcher

NO_RUNNER = (
    "hook-bridge: hook-bridge-runner is missing or does not start, so the hooks cannot judge this."
)
_BEFORE = f"{NO_RUNNER} Tell the user: install hook-bridge (`uv tool install "
_AFTER = "), then run `hook-bridge install` here."
# A string, a comment or its start or end, a brace, a colon or a comma.
_JSON_TOKEN = r""""([^"\\]|\\.)*"|//.*|/\*([^*]|\*+[^*/])*\*+/|/\*|\*/|[{}:,[]"""


def text(*, user: bool) -> str:
    """The launcher's text.

    The user's own launcher runs no file of a project's, since that would bypass folder trust.
    """
    denials, silences = defaultdict(list), defaultdict(list)
    for adapter in ADAPTERS.values():
        if adapter.silence is not None:
            silences[f"echo {shlex.quote(json.dumps(adapter.silence))}"].append(f"{adapter.id}:*")
        for event in (each for each in adapter.events.values() if each.installed):
            if event.gate:
                action, reply = "agnos_deny", shown_refusal(adapter, event, "%s")
            elif "replace_output" in event.replies:
                action, reply = "agnos_withhold", withholding(adapter, event, {}, "%s")
            else:
                continue
            call = shlex.join([action, doubtful_words(event) or "", json.dumps(reply)])
            call = call.replace("%s", "'\"$agnos_why\"'")
            denials[call].append(f"{adapter.id}:{event.name}")
    script = _read("launch.sh")
    own_runner = "" if user else 'agnos_ask "$agnos/.venv/bin/hook-bridge-runner" "$@"\n'
    for name, value in {
        "BEFORE_SOURCE": shlex.quote(_BEFORE),
        "AFTER_SOURCE": shlex.quote(_AFTER),
        "JSON_TOKEN": shlex.quote(_JSON_TOKEN),
        "INSTALL_FROM": shlex.quote(f"\n{_read('install_from.awk')}"),
        "POINTER": spare_launcher.POINTER,
        "PROJECT_RUNNER": own_runner,
        "SCOPE": "--user " * user,
        "SET_PYTHON_PATHS_ASIDE": indent(spare_launcher.SET_PYTHON_PATHS_ASIDE, "  "),
        "REFUSALS": _cases(denials),
        "SILENCES": _cases(silences),
    }.items():
        script = script.replace(f"@{name}@", value)
    return script


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _cases(patterns_by_action: dict[str, list[str]]) -> str:
    pairs = patterns_by_action.items()
    return "\n".join(f"    {'|'.join(patterns)})\n      {action} ;;" for action, patterns in pairs)
