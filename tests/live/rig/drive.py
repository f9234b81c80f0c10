"""Run one real harness in a project, with a scripted model."""

import dataclasses
import importlib
import os

from live.rig.common import Result, Scenario
from live.rig.install import FOLDER, NODE, PACKAGES

HARNESSES = list(PACKAGES)


def drive(harness: str, scenario: Scenario) -> Result:
    """Run the copy of `harness` that `nox -s live` installed, and no other."""
    programs = FOLDER / "node_modules" / ".bin"
    assert (programs / PACKAGES[harness][1]).exists(), "run the live tests with `nox -s live`"
    rest = scenario.env.get("PATH", os.environ["PATH"])
    env = scenario.env | {"PATH": f"{programs}:{NODE}:{rest}"}
    driver = importlib.import_module(f"live.rig.{harness.replace('-', '_')}")
    return driver.run(dataclasses.replace(scenario, env=env))
