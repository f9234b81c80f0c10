"""Runs a native script, written for one harness, on the event of another."""

import os
import pickle
import shlex
import sys
from typing import NamedTuple, Protocol

import hook_bridge as sdk
from hook_bridge import Context, wire
from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution import programs
from hook_bridge_runner.execution.declared_hook import DeclaredHook, HookOutput
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.native_scripts import command_line, payloads, script_output


class ScriptOptions(Protocol):
    """The options of the runner's command line that describe a native script."""

    script: str | None
    hooks: list[str]
    matcher: str | None
    cwd: str | None
    user: bool
    timeout: float | None
    on_error: str | None


def declared(arguments: ScriptOptions, root: str, firing: Firing) -> list[DeclaredHook]:
    """Each script of the command line, once for each payload that its own harness would send."""
    protocol, _, name = str(arguments.script).partition(":")
    adapter = ADAPTERS[protocol]
    event = adapter.events[name]
    runs = payloads.for_script(adapter, event, arguments.matcher, firing)
    project = firing.ctx.project_dir if arguments.user else root or firing.ctx.project_dir
    folder = os.path.join(project, arguments.cwd) if arguments.cwd else project
    variables = {name: getattr(firing.ctx, key) for name, key in adapter.script_variables.items()}
    if not arguments.user:
        variables |= {
            key: os.path.join(project, path) for key, path in adapter.script_paths.items()
        }
    timeout, on_error = arguments.timeout or event.unset_limit, arguments.on_error or "defer"
    hooks = []
    for command in arguments.hooks:
        line = command_line.quote_folders(command, adapter, natively=False)
        if arguments.user and not arguments.cwd:
            line = command_line.anchor_script(line, f"{shlex.quote(root)}/")
        for payload, is_exact in runs:
            alone = is_exact and len(runs) == 1
            call = ScriptCall(protocol, name, line, folder, variables, on_error, payload, alone)
            hooks.append(DeclaredHook(command, timeout, on_error, folder, call.ask))
    return hooks


class ScriptCall(NamedTuple):
    protocol: str
    event: str
    command: str
    folder: str
    variables: dict[str, str]
    on_error: str
    payload: Json
    alone: bool
    """Whether the payload is the whole call, and not one file of a patch."""

    def ask(self, packed_context: bytes) -> HookOutput:
        """Inside a worker: run the script, and read its answer as its own harness would."""
        ctx: Context = pickle.loads(packed_context)
        adapter = ADAPTERS[self.protocol]
        event = adapter.events[self.event]
        environment = os.environ | self.variables
        try:
            finished = programs.run(
                self.command, self.payload, self.folder, environment, adapter.script_shell
            )
        except OSError as error:  # such as a `cwd` that is not there, which a shell gives as 127
            finished = programs.Finished(127, "", f"{self.command} could not be started: {error}")
        sys.stderr.write(finished.stderr)
        found, remarks = script_output.read(
            adapter, event, self.payload, finished, fails_closed=self.on_error != "defer"
        )
        if not (found or remarks.notice or remarks.halt):
            sys.stderr.write(finished.stdout)
        return HookOutput([self._checked(each, ctx) for each in found], remarks)

    def _checked(self, verdict: Json, ctx: Context) -> Json:
        whole = self.alone and len(getattr(getattr(ctx, "tool", None), "changes", "1")) == 1
        if verdict["outcome"] == "modify" and not whole:
            return wire.dump(sdk.deny("A hook wants to change this. Patch one file at a time."))
        if verdict["outcome"] == "allow" and not whole:  # it may not have seen every file
            return wire.dump(sdk.defer())
        said = dict.fromkeys(str(verdict[key]) for key in ("reason", "text") if key in verdict)
        verdict = verdict | {"reason": "\n".join(said) or script_output.NO_REASON}
        try:
            return wire.dump(wire.check_verdict(wire.decode_verdict(verdict), ctx))
        except sdk.BoundaryError as error:
            if verdict["outcome"] in ("deny", "ask", "modify"):
                return wire.dump(sdk.deny(f"A hook objected, in a way that failed: {error}"))
            raise HookFailure(f"gave no valid answer: {error}") from None
