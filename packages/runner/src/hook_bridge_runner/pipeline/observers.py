"""Tells other packages, such as the ledger, of each event after the harness has its reply."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hook_bridge import Verdict
from hook_bridge_runner.event.degrade import Degradation
from hook_bridge_runner.event.firing import Firing
from hook_bridge_runner.execution.hook_runs import HookRun
from hook_bridge_runner.project.saved import Saved

GROUP = "hook_bridge.observers"
"""The entry points that name observers. A warm server imports their modules."""


class Observation(NamedTuple):
    firing: Firing
    at: float
    """When the runner got the event, as a Unix time."""
    root: str
    """The folder of the registry that the runner was called for, or else the project."""
    entry: str
    """A key that tells apart the calls of the runner that one event can cause."""
    runs: list[HookRun]
    sent: list[Verdict]
    degradations: list[Degradation]

    @property
    def is_wanted(self) -> bool:
        """Whether there is a registry, without which observers have no settings and do nothing."""
        if os.path.isfile(os.path.join(self.root, "agnos.json")):
            return True
        saved, ctx = Saved(self.root), self.firing.ctx  # one that is gone judges its sessions still
        return saved.knows(f"{ctx.harness} {ctx.session_id}")

    def tell(self, harness_process: str) -> None:
        """Call each observer, and ignore its errors. `harness_process` is from `process_id`."""
        for observer in load():
            with suppress(Exception):
                observer(self, harness_process)


@cache
def load() -> list[Callable[[Observation, str], None]]:
    from importlib.metadata import entry_points

    found = []
    for name in {each.value: each for each in entry_points(group=GROUP)}.values():
        with suppress(Exception):
            found.append(name.load())
    return found
