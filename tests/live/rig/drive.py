"""Run one real harness in a project, with a scripted model."""

import dataclasses
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from live.rig.common import Result, Scenario
from live.rig.install import HARNESSES, NODE, driver, installed, program
from live.rig.terminal import Terminal
from support import eventually

BEFORE_A_RUN: list[Callable[[str], None]] = []


def drivers_with(name: str) -> dict[str, Any]:
    """The value of an optional name, by each harness whose driver defines it."""
    return {each: getattr(driver(each), name) for each in HARNESSES if hasattr(driver(each), name)}


def announce(harness: str) -> None:
    """Call this before any use of a harness's program. It may skip the test."""
    for each in BEFORE_A_RUN:
        each(harness)
    assert installed(harness), "run the live tests with `nox -s live`"


def drive(harness: str, scenario: Scenario) -> Result:
    """Run the copy of `harness` that `nox -s live` installed, and no other."""
    announce(harness)
    rest = scenario.env.get("PATH", os.environ["PATH"])
    env = scenario.env | {"PATH": f"{program(harness).parent}:{NODE}:{rest}"}
    scenario = dataclasses.replace(scenario, env=env)
    if set(scenario.events) & getattr(driver(harness), "TERMINAL_ONLY", set()):
        scenario.person = partial(_type_the_prompt, harness, scenario)
    return driver(harness).run(scenario)


def get_ready(harness: str, terminal: Terminal) -> None:
    """Answer what its terminal interface asks as it starts."""
    for option in driver(harness).DIALOGS:
        terminal.choose(option)
    terminal.wait_for(driver(harness).READY)


def _type_the_prompt(harness: str, scenario: Scenario, terminal: Terminal) -> None:
    get_ready(harness, terminal)
    terminal.enter(scenario.prompt)
    assert eventually(scenario.until, seconds=60), terminal.screen
    terminal.wait_until_still()
    if "session.end" in scenario.events and (words := getattr(driver(harness), "QUIT", None)):
        terminal.enter(words)
        assert eventually(terminal.has_ended, seconds=60), terminal.screen
