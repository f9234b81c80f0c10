"""A deny in every common form must still hold on the harnesses whose entries send it."""

import json
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.harnesses import ADAPTERS, templates
from hook_bridge_runner.harnesses.other_callers import COMMON_DENY
from hook_bridge_runner.harnesses.true_caller import guests_of
from live.rig.common import Scenario
from live.rig.drive import drive
from live.rig.install import HARNESSES
from live.steps import shell
from support import write

pytestmark = pytest.mark.live


@pytest.mark.parametrize("harness", [each for each in HARNESSES if guests_of(each)])
def test_a_host_takes_its_own_form_and_skips_the_others(project, home, harness):
    write("deny.json", json.dumps(templates.fill(COMMON_DENY, {"reason": "REFUSED"})))
    config, event = CONFIGS[harness], ADAPTERS[harness].installed("tool.before")[0].name
    handler = {"type": "command", "command": "cat deny.json"}
    entry = handler if config.shape == "flat" else {"hooks": [handler]}
    write(config.file, json.dumps(config.new_file | {"hooks": {event: [entry]}}))
    result = drive(harness, Scenario(project, home, [shell("touch ran")]))
    assert "REFUSED" in result.sent
    assert not Path("ran").exists()
