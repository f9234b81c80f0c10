"""Builds the launchers for PowerShell and cmd, which are the same in every project.

Each only finds the runner, or refuses. Both are ASCII, and so read the same under any code page.
"""

from textwrap import indent

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.launcher import refusals, templates
from hook_bridge_registry.launcher.windows_command import single_quoted
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.project import spare_launcher

# cmd prints this outside quotes too, so it has no bracket.
_WHY = (
    f"{refusals.NO_RUNNER} Tell the user: install hook-bridge with `uv tool install`, from "
    "`installFrom` in agnos.json or else from a clone, then run `hook-bridge install` here."
)


def powershell_text(*, user: bool) -> str:
    """The user's own launcher runs no file of a project's, since that would bypass folder trust."""
    adapters = _served_by("powershell")
    cases = [
        f"  {{ $_ -cin {', '.join(map(single_quoted, events))} }} {{\n"
        f"    ${str(each.is_gate).lower()}, {single_quoted(each.words)}, "
        f"{single_quoted(each.reply)} }}"
        for each, events in refusals.by_reply(adapters).items()
    ]
    silences = refusals.silences(adapters).items()
    in_project = '$runners += "$agnos/.venv/Scripts/$program", "$agnos/.venv/bin/$program"\n'
    return templates.fill(
        "launch.ps1",
        PROJECT_RUNNER="" if user else in_project,
        POINTER=spare_launcher.POINTER,
        RUN=indent(spare_launcher.run_in_powershell("--user" * user), "    "),
        WHY=single_quoted(_WHY),
        REFUSALS="\n".join(cases),
        SILENCES="\n".join(f"  '{name}' {{ {single_quoted(reply)} }}" for name, reply in silences),
    )


def cmd_text(*, user: bool) -> str:
    adapters = _served_by("cmd")
    choices, cases = [], []
    for number, (each, events) in enumerate(refusals.by_reply(adapters).items()):
        choices += [f'if "%agnos_event%"=="{event}" set agnos_case={number}' for event in events]
        cases.append(
            f'if "%agnos_case%"=="{number}" (\n'
            + "  set agnos_gate=1\n" * each.is_gate
            + f"  set agnos_words={_literals(each.words)}\n"
            + f"  set agnos_reply={each.reply.replace(refusals.WHY, '%agnos_why%')}\n)"
        )
    silences = refusals.silences(adapters).items()
    # The folder in which the harness started the command tells the runner the event's project.
    run = "popd\n" * user + spare_launcher.run_in_cmd("--user" * user)
    return templates.fill(
        "launch.cmd",
        PROJECT_RUNNER="" if user else r'"%agnos%\.venv\Scripts\hook-bridge-runner.exe" ',
        POINTER=spare_launcher.CMD_POINTER.replace("/", "\\"),
        RUN=indent(run, "  "),
        WHY=_WHY,
        CHOICES="\n".join(choices),
        REFUSALS="\n".join(cases),
        SILENCES="\n".join(f'if "%agnos_harness%"=="{name}" echo {r}' for name, r in silences),
    )


def _served_by(shell: str) -> list[Adapter]:
    windows = ((each, CONFIGS[each.id].windows) for each in ADAPTERS.values())
    return [adapter for adapter, facts in windows if facts and shell in facts.shells]


def _literals(pattern: str) -> str:
    """A pattern of telling words as arguments for `find`, which knows only plain text."""
    words = filter(None, pattern.replace(".", '"').replace('"', '""').split("|"))
    forms = (word.replace(" *", gap) for word in words for gap in (" ", ""))
    return " ".join(f'"{each}"' for each in dict.fromkeys(forms))
