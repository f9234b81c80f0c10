"""The shell code of an administrator's entry, which calls the runner with no launcher between."""

import json
import shlex
import sys

from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_runner.harnesses.adapter import Adapter, NativeEvent
from hook_bridge_runner.pipeline.refuse import doubtful_words, shown_refusal, withholding
from hook_bridge_runner.project import registry, spare_launcher

MARK = ' --managed "$@"'
NO_RUNNER = (
    "hook-bridge: the managed runner is missing or does not start, so tool calls are denied. "
    "Tell the user to ask their administrator to reinstall hook-bridge."
)
# What is read before the runner can clean its environment. `-I` ignores all other PYTHON* names.
_UNSET = (
    "PYTHONEXECUTABLE __PYVENV_LAUNCHER__ LD_PRELOAD LD_LIBRARY_PATH LD_AUDIT GCONV_PATH "
    "DYLD_INSERT_LIBRARIES DYLD_LIBRARY_PATH DYLD_FRAMEWORK_PATH"
)


def interpreter() -> list[str]:
    """Python, isolated from the environment, the user's site folder and the current folder."""
    return [sys.executable, "-I", "-B"]


def runner() -> str:
    if (path := spare_launcher.own_runner()) is None:
        raise RegistryError("There is no hook-bridge-runner here. Reinstall hook-bridge.")
    return path


def script(scope: InstallScope, adapter: Adapter, event: NativeEvent) -> str:
    call = shlex.join([*interpreter(), runner()])
    return f"unset {_UNSET}; {call}{MARK} && exit 0; {_without_runner(scope, adapter, event)}"


def _without_runner(scope: InstallScope, adapter: Adapter, event: NativeEvent) -> str:
    is_tool_gate = event.gate and registry.telling_words(event.event)
    notice = adapter.encode_reply(event, {}, [], NO_RUNNER)
    reply = _print(shown_refusal(adapter, event, NO_RUNNER) if is_tool_gate else notice)
    if "replace_output" in event.replies:
        words = shlex.join([f"{doubtful_words(event)}|extends", str(scope.registry)])
        withheld = _print(withholding(adapter, event, {}, NO_RUNNER))
        return f"if command -p grep -qswE {words}; then {withheld}; else {reply}; fi"
    return reply


def _print(reply: object) -> str:
    return ":" if reply is None else f"printf %s {shlex.quote(json.dumps(reply))}"
