"""Parses the runner's command line."""

import argparse
import math
import sys
from itertools import pairwise
from typing import NoReturn

from hook_bridge_runner._generated.version import CONTRACT_VERSION
from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.harnesses import ADAPTERS


class Arguments(argparse.Namespace):
    harness: str | None = None
    event: str | None = None
    timeout: float | None
    on_error: str | None
    root: str | None
    user: bool
    managed: bool
    no_launcher: bool
    script: str | None
    matcher: str | None
    cwd: str | None
    keep_going_limit: int | None
    hooks: list[str]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse would exit 2, which blocks a tool on one harness and loops a stop on another.
        raise Refusal(f"the runner was called wrongly: {message}", "Mend the hook's command line.")


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


_PARSER = _Parser(
    prog="hook-bridge-runner",
    description="Reads a harness's payload, runs the hooks, and writes the harness's reply.",
    add_help=False,
    allow_abbrev=False,
)
_add = _PARSER.add_argument
_add("--harness", metavar="ID", help=f"the harness that calls: {', '.join(ADAPTERS)}")
_add("--event", metavar="NATIVE", help="its name for the event, if the payload may not say")
_add("--timeout", type=seconds, help="seconds for each hook (30; 300 on stop events)")
_add("--on-error", choices=("deny", "defer"), help="what a failure means on a gate (deny)")
_add("--keep-going-limit", type=int, metavar="N", help="continuations in a row (5)")
_add("--root", metavar="DIR", help="the registry's folder; with no HOOK, run those it declares")
_add("--user", action="store_true", help="that registry is the user's, and no project's")
_add("--managed", action="store_true", help="as the first argument: the administrator's registry")
_add("--no-launcher", action="store_true", help="its launcher is missing or damaged")
_add("--script", metavar="ID:NATIVE", help="HOOK is a native script for this harness and event")
_add("--matcher", help="when that script runs")
_add("--cwd", metavar="DIR", help="where that script runs, from the project's root")
_add("hooks", nargs="*", metavar="HOOK", help="a .py file, or a command that speaks the wire")
_DEFAULTS = vars(_PARSER.parse_args([]))


def parse(argv: list[str]) -> Arguments:
    match argv:
        case ["--root", root, "--harness", harness, "--event", event]:
            # A launcher always sends this form. argparse would be a twentieth of an event's cost.
            arguments = Arguments(**_DEFAULTS | {"root": root, "harness": harness, "event": event})
        case _:
            arguments = _PARSER.parse_args(argv, Arguments())
    if arguments.harness is None or arguments.harness not in ADAPTERS:
        found = f"unknown harness {arguments.harness!r}" if arguments.harness else "no --harness"
        _PARSER.error(f"{found} (use {', '.join(ADAPTERS)})")
    adapter = ADAPTERS[arguments.harness]
    if arguments.event not in (None, *adapter.events, *adapter.other_events):
        _PARSER.error(f"{adapter.title} has no event {arguments.event!r}")
    if arguments.script is not None:
        protocol, _, event = arguments.script.partition(":")
        if protocol not in ADAPTERS or event not in ADAPTERS[protocol].events:
            _PARSER.error(f"--script names no harness and event: {arguments.script!r}")
    if not arguments.hooks and (arguments.script or not arguments.root):
        _PARSER.error("no hook is named")
    return arguments


def salvage(argv: list[str], flag: str) -> str | None:
    """The value of one flag, from a command line that may not parse."""
    words = [part for word in argv for part in word.split("=", 1)]
    return next((value for name, value in pairwise(words) if name == flag), None)


def print_help_and_exit(argv: list[str]) -> NoReturn:
    """Print the help or the version, for a person at a terminal, who will send no payload."""
    if argv[:1] == ["--version"]:
        print(CONTRACT_VERSION)
    else:
        _PARSER.print_help()
    sys.exit(0 if {"-h", "--help", "--version"} & set(argv[:1]) else 2)
