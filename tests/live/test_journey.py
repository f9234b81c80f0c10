"""The whole job, by the README, with an install outside the checkout and a teammate's clone."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from hook_bridge_registry._generated.configs import CONFIGS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive
from live.steps import BARE, meanwhile, shell
from live.traits import honours, is_user_only
from pack_rig import Pack, rule
from support import BIN, ROOT, eventually, git, read_json, write, write_hook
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
ONE_HARNESS = "codex"
"""For what does not depend on the harness. It starts fast, and cannot ask."""
BUDGET = """
    if ctx.tool.kind == "shell" and "deployed" in ctx.tool.command:
        ctx.state["deploys"] = ctx.state.get("deploys", 0) + 1
        if ctx.state["deploys"] > 1:
            return ask("This session has deployed already.")
    return defer()
"""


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

    def agent(self, *calls):
        scenario = Scenario(self.project, self.home, list(calls), env=OWN_SERVER)
        return drive(ONE_HARNESS, scenario).sent

    def set_policy(self, **settings):
        values = read_json(self.project / "agnos.json")
        values["hookBridge"] |= settings
        write(self.project / "agnos.json", json.dumps(values, indent=2) + "\n")

    def commit(self):
        git("add", "--all", cwd=self.project)
        git("commit", "--message", "Change the policy", cwd=self.project)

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
    assert server["events"]  # on a busy machine, the first ones run cold while it starts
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


@pytest.fixture
def owner(project, home):
    write(".gitignore", ".venv\nran-*\ndeployed\n")
    return Person(home, project)


def attempt(command):
    """A call that leaves a marker if it is let through. Its command is only judged, never run."""
    return shell(f"touch ran-{command.split()[0]} || {command}")


def take_markers():
    found = sorted(Path().glob("ran-*"))
    for each in found:
        each.unlink()
    return [each.name.removeprefix("ran-") for each in found]


def test_a_policy_grows_with_its_team(owner, tmp_path):
    owner.run(f"hook-bridge protect --agents {ONE_HARNESS}")
    calls = [attempt(each) for each in ("git commit --no-verify", "pip install a", "yarn add a")]
    assert "(rule: git.skip-checks)" in owner.agent(*calls)
    assert take_markers() == ["pip", "yarn"]

    # That was a false alarm. Its exception and a rule of the team's are tried on the ledger first.
    owner.set_policy(modes={"git.skip-checks": "off"}, rules=[rule("pip")])
    assert eventually(lambda: sum(each["kind"] == "shell" for each in owner.steps()) == len(calls))
    changes = json.loads(owner.run("hook-bridge try --history 1h --json"))["changes"]
    assert [(each["was"], each["outcome"]) for each in changes] == [
        ("deny", "pass"),
        ("pass", "deny"),
    ]
    owner.commit()

    # One branch adds a hook with state, and another a pack. Each also gives the same rule a mode.
    git("checkout", "-b", "budget")
    owner.run(f"hook-bridge hooks add {write_hook('hooks/budget.py', BUDGET)}")
    owner.set_policy(modes={"git.skip-checks": "off", "git.force-push": "ask"})
    owner.commit()
    git("checkout", "-")
    (pack := Pack(tmp_path / "policy")).publish(rules=[rule("yarn")])
    owner.run(f"hook-bridge extend {pack.folder}@main")
    owner.set_policy(modes={"git.skip-checks": "off", "git.force-push": "deny"})
    owner.commit()
    owner.run("hook-bridge install --check")
    with pytest.raises(subprocess.CalledProcessError):
        git("merge", "budget")
    assert owner.run("git diff --name-only --diff-filter=U") == "agnos.json\n"

    noted = []

    def resolve():
        noted.append(take_markers())
        git("merge", "--abort"), git("merge", "--no-edit", "-X", "ours", "budget")

    def approve():
        noted.append(Path("deployed").read_text().count("once"))
        owner.run("hook-bridge approve")

    deploy = shell("echo once >> deployed")
    sent = owner.agent(
        *calls, meanwhile(resolve), *calls, deploy, deploy, meanwhile(approve), deploy, deploy
    )
    assert noted == [["git"], 1]
    assert (take_markers(), Path("deployed").read_text().count("once")) == (["git"], 2)
    assert "This session has deployed already." in sent

    owner.run("hook-bridge uninstall")
    owner.agent(*calls)
    assert take_markers() == ["git", "pip", "yarn"]


def test_an_upgrade_from_the_first_release_by_the_changelog(owner, home):
    stored, ledger = ROOT / "tests/stored/1", home / ".local/state/hook-bridge/ledger"
    sample = read_json(stored / "project.json")
    for name, text in (sample["before"] | sample["installed"]).items():
        Path(write(name, "")).write_text(text)
    ledger.mkdir(parents=True)
    with closing(sqlite3.connect(ledger / "ledger.sqlite3")) as connection:
        connection.executescript((stored / "ledger.sql").read_text())

    calls = [shell("touch ran-guarded"), attempt("git push --force nowhere")]
    owner.agent(*calls)
    assert take_markers() == ["git"]
    owner.run("hook-bridge install --check", code=1)
    assert "must trust them again" in owner.run("hook-bridge install")
    assert not Path(".agnos/hooks.lock.json").exists()
    assert "git push -f" in owner.run("hook-bridge work list --all")
    owner.run("hook-bridge protect")
    owner.agent(*calls, shell("touch ran-harmless"))
    assert take_markers() == ["harmless"]

    owner.run("hook-bridge uninstall")
    assert {name: Path(name).read_text() for name in sample["before"]} == sample["before"]
