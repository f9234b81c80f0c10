"""The TypeScript example, unchanged, as the real command installs it on each real harness."""

import shutil

import pytest

from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, ok, shell
from support import ROOT

pytestmark = pytest.mark.live


@pytest.mark.parametrize("harness", HARNESSES)
def test_it_blocks_a_force_push_and_lets_the_mere_words_through(node_project, home, harness):
    shutil.copy(ROOT / "examples/guard.mjs", ".")
    ok("init", "--agents", harness), ok("hooks", "add", "guard.mjs"), ok("install")
    # The repository has no commit and no remote, so the push could do nothing.
    calls = [shell("touch guarded && git push -uf"), shell("echo 'git push --force' > harmless")]

    result = drive(harness, Scenario(node_project, home, calls, env=BARE))

    assert not (node_project / "guarded").exists()
    assert "Use --force-with-lease" in result.sent
    assert (node_project / "harmless").read_text() == "git push --force\n"
