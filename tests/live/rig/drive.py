"""Run one real harness in a project, with a scripted model."""

import dataclasses
import os
from typing import Any

from live.rig.common import Result, Scenario
from live.rig.install import HARNESSES, NODE, driver, installed, program


def drivers_with(name: str) -> dict[str, Any]:
    """The value of an optional name, by each harness whose driver defines it."""
    return {each: getattr(driver(each), name) for each in HARNESSES if hasattr(driver(each), name)}


def drive(harness: str, scenario: Scenario) -> Result:
    """Run the copy of `harness` that `nox -s live` installed, and no other."""
    assert installed(harness), "run the live tests with `nox -s live`"
    rest = scenario.env.get("PATH", os.environ["PATH"])
    env = scenario.env | {"PATH": f"{program(harness).parent}:{NODE}:{rest}"}
    return driver(harness).run(dataclasses.replace(scenario, env=env))
