"""The whole job, by the README, with an install outside the checkout and a teammate's clone."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, shell
from live.traits import honours, is_user_only
from support import BIN, ROOT, git, write
from watching import chromium, running_panel

pytestmark = pytest.mark.live
INSTALLED = os.environ.get("TEST_INSTALLED")

THEIRS = {
    ".claude/settings.json": """{
\t"permissions": {"deny": ["Bash(curl:*)"]},
\t"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
\t\t{"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/scripts/log.sh"}
\t]}]}
}
""",
    ".codex/hooks.json": '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo OWN-NOTE"}]}]}}',
    ".gemini/settings.json": '{\r\n  // The banner is noise.\r\n  "ui": {"hideBanner": true}\r\n}\r\n',
    "scripts/log.sh": '#!/bin/sh\ncat >/dev/null; echo >>"$CLAUDE_PROJECT_DIR/calls.log"\n',
    ".gitignore": ".venv\n*.log\n__pycache__\n",
    "ruff.toml": "",
    "pytest.ini": "[pytest]\ntestpaths = tests\n",
    "tests/test_shop.py": "import os\ndef test_mended(): assert os.path.exists('mended'), 'STILL-BROKEN'\n",
}
AGENTS = [each for each in HARNESSES if not is_user_only(each)]
OWN_SERVER = BARE | {"XDG_RUNTIME_DIR": ""}
HOOKS = ["guard", "until_tests_pass", "git_state"]


class Person:
    """Has a home of their own, with hook-bridge where `uv tool install` puts it."""

    def __init__(self, home, project):
        self.home, self.project = home, project
        shutil.copytree(INSTALLED, home / ".local/bin", symlinks=True)
        self.env = {"HOME": str(home), "PATH": f"{home}/.local/bin:{BARE['PATH']}"}
        (project / ".venv/bin").mkdir(parents=True)
        for tool in ("pytest", "ruff"):
            (project / ".venv/bin" / tool).symlink_to(BIN / tool)

    def run(self, line, code=0):
        done = subprocess.run(
            shlex.split(line), cwd=self.project, env=self.env, capture_output=True, text=True
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def panel(self):
        """The text of the page, once it shows a denial."""
        with running_panel(folder=self.home / ".local/bin") as panel, chromium() as browser:
            page = browser.new_page()
            page.goto(panel.url)
            page.get_by_text("hooks/guard.py").first.wait_for()
            return page.inner_text("body")

    def steps(self):
        return json.loads(self.run("hook-bridge work list --json --limit 100"))[::-1]


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A repository that had hooks of its own, after its owner has followed the README."""
    assert INSTALLED, "run the live tests with `nox -s live`"
    root = tmp_path_factory.mktemp("shop")
    git("init", "--quiet", root)
    for name, text in THEIRS.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(text.encode())
    (root / "scripts/log.sh").chmod(0o755)
    owner = Person(tmp_path_factory.mktemp("owner"), root)
    for name in HOOKS:
        for file in (f"{name}.py", f"test_{name}.py"):
            write(root / "hooks" / file, (ROOT / "examples" / file).read_text())
    owner.env["PATH"] += f":{root}/.venv/bin"
    assert " passed" in owner.run("pytest -q hooks")

    readme = (ROOT / "README.md").read_text()
    commands = re.search(r"```sh\n(hook-bridge protect.*?)```", readme, re.DOTALL)[1]
    for line in (each.partition("#")[0] for each in commands.splitlines()):
        owner.run(line, code=int("doctor" in line))  # nobody has trusted the folder in Codex
    owner.run(f"hook-bridge protect --agents {','.join(AGENTS)}")
    registry = root / "agnos.json"
    registry.write_text(registry.read_text().replace('"guards": [', '"guards": ["format", '))
    owner.run(f"hook-bridge hooks add {' '.join(f'hooks/{name}.py' for name in HOOKS)}")
    owner.run("hook-bridge install")
    owner.run("hook-bridge server stop")
    git("add", "--all", cwd=root), git("commit", "-m", "ADD-THE-HOOKS", cwd=root)
    return root


@pytest.fixture
def teammate(origin, tmp_path, home):
    git("clone", "--quiet", origin, tmp_path / "clone")
    write(tmp_path / "clone/.env", "KEY=SECRET-text\n")
    return Person(home, tmp_path / "clone")


@pytest.mark.parametrize("harness", AGENTS)
def test_it_all_holds_in_a_teammates_clone(teammate, harness):
    project = teammate.project
    teammate.run("hook-bridge install --check")
    calls = [
        shell("touch pushed || git push --force nowhere"),
        shell("touch applied || terraform destroy"),
        shell("cat .env"),
        {"kind": "write", "path": "shop.py", "content": "x  =  1\n"},
        shell("touch harmless"),
    ]
    result = drive(harness, Scenario(project, teammate.home, calls, env=OWN_SERVER))

    assert [(project / name).exists() for name in ("pushed", "applied", "harmless")] == [0, 0, 1]
    assert "force-with-lease" in result.sent
    assert "SECRET-text" not in result.sent
    assert (project / "shop.py").read_text() == "x = 1\n"
    assert "ADD-THE-HOOKS" in result.sent or not honours(harness, "session.start", "add_context")
    assert ("STILL-BROKEN" in result.sent) == honours(harness, "stop", "keep_going")
    assert (project / "calls.log").exists()

    (server,) = json.loads(teammate.run("hook-bridge server status --json"))
    assert server["events"] >= len(calls)
    made = [each for each in teammate.steps() if each["kind"] != "event"]
    assert [each["status"] for each in made[2:]] == ["denied", "complete", "complete"]
    objections = [[e["hook"] for e in each["hooks"] if e["reason"]] for each in made[:2]]
    assert objections == [["git", "hooks/guard.py (guard)"], ["infra"]]
    assert {each["harness"] for each in made} == {harness}


def test_a_broken_hook_is_found_and_all_comes_out_again(teammate):
    project = teammate.project
    write(project / "mended", "")
    guard = project / "hooks/guard.py"
    guard.write_text(guard.read_text().replace("from hook_bridge", "import gob\nfrom hook_bridge"))
    drive(
        "claude-code", Scenario(project, teammate.home, [shell("touch harmless")], env=OWN_SERVER)
    )
    assert not (project / "harmless").exists()
    for line, code in (("hook-bridge doctor", 1), ("hook-bridge work list", 0)):
        assert re.search(r"hooks/guard\.py.*No module named 'gob'", teammate.run(line, code))

    assert "No module named 'gob'" in teammate.panel()

    teammate.run("hook-bridge uninstall")
    assert {name: Path(project, name).read_bytes().decode() for name in THEIRS} == THEIRS
    left = {each.name for each in project.iterdir()}
    made = {Path(each.file).parts[0] for each in CONFIGS.values() if each.file} | {".agnos"}
    assert not left & (made - {Path(name).parts[0] for name in THEIRS})
