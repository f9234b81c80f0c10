"""The set-up steps in the manual, taken from its pages and run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from managed_rig import FOLDER, admin_file, own_etc
from pack_rig import Pack
from packaging_rig import copy_repository
from sessions import BARE_PATH, Session
from support import BIN, ROOT, declare, git, write

pytestmark = pytest.mark.packages
# How the user's installers reach an index. Their home folder is left behind.
INDEX = {k: v for k, v in os.environ.items() if re.match(r"(?i)pip_|uv_|ssl_|\w+_proxy", k)}
PAGE = (ROOT / "docs/cloud-agents.md").read_text()
EXAMPLE = "git+https://example.com/tools/hook-bridge.git@stable"
FORCE_PUSH = "git push --force"


def block(page, heading):
    return re.search(rf"(?s)## {heading}\n.*?```\w+\n(.*?)```", page)[1]


def commands(heading):
    text = block(PAGE, heading)
    return [*json.loads(text).values()] if text[0] == "{" else re.findall(r"- run: (.*)", text)


def run(command, **variables):
    env = INDEX | {"HOME": os.environ["HOME"], "PATH": BARE_PATH} | variables
    done = subprocess.run(command, shell=True, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = copy_repository(tmp_path_factory.mktemp("repository"))
    for step in (["init"], ["add", "--all"], ["commit", "-m", "All"]):
        git(*step, cwd=folder)
    subprocess.run([BIN / "uv", "build", "--quiet", "--wheel"], cwd=folder, check=True)
    return {"git": f"git+{folder.as_uri()}", "wheel": str(next(folder.glob("dist/*.whl")))}


@pytest.fixture
def clone(project, tmp_path, monkeypatch):
    """Commits a guarded project, and moves to a clone of it on a machine with an empty home."""

    def clone(source):
        declare({}, ["copilot-cli", "cursor"], hookBridge={"installFrom": source})
        registry.protect()
        script = block(PAGE, "The set-up script").replace(EXAMPLE, source)
        write("scripts/install-hook-bridge.sh", script)
        git("add", "--all")
        git("commit", "-m", "Guard")
        git("clone", project, tmp_path / "clone")
        monkeypatch.chdir(tmp_path / "clone")
        (tmp_path / "empty").mkdir()
        monkeypatch.setenv("HOME", str(tmp_path / "empty"))
        sessions = [Session("copilot-cli"), Session("cursor")]
        for each in sessions:
            assert f"`uv tool install {source!r}`" in each.call("ls").objection
        return sessions

    return clone


def are_guarded(sessions):
    return all(
        "git.force-push" in each.call(FORCE_PUSH).objection and not each.call("ls").objection
        for each in sessions
    )


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Copilot's cloud agent", "git"),
        ("Cursor's cloud agents", "wheel"),
        ("A dev container", "wheel"),
        ("CI", "wheel"),
    ],
)
def test_the_steps_turn_the_refusal_into_a_verdict(heading, kind, sources, clone):
    sessions = clone(sources[kind])
    for command in commands(heading):
        run(command, PATH=f"{Path(sys.base_prefix, 'bin')}:{BARE_PATH}")
    assert are_guarded(sessions)
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""


def test_the_command_in_the_refusal_works(sources, clone):
    sessions = clone(sources["git"])
    command = re.search("`(uv .*?)`", sessions[0].call("ls").objection)[1]
    run(command, PATH=f"{BIN}:{BARE_PATH}")
    assert are_guarded(sessions)


def test_the_administrators_steps_guard_another_user(sources, tmp_path, monkeypatch):
    """Under a strict umask, with a pack and a hook that has a dependency of its own."""
    if subprocess.run(["/usr/bin/python3", "-c", "import ensurepip, tomllib"]).returncode:
        pytest.skip("needs the system's Python, 3.11 or later, with venv")
    steps = block((ROOT / "docs/managed.md").read_text(), "Setting it up")
    steps = steps.replace("sudo ", "").replace("SOURCE", sources["wheel"])
    pack = Pack(tmp_path / "pack")
    top = '# /// script\n# dependencies = ["six"]\n# ///\nimport six'
    body = "return deny(f'SEEN-BY-{os.getuid()}') if 'whoami' in ctx.tool.command else defer()"
    pack.publish(hooks={"PreToolUse": [pack.hook(body, top=top)]})
    (tmp_path / "mounts").mkdir()
    with own_etc(tmp_path / "mounts", "/opt"):
        program = "/opt/hook-bridge/bin/hook-bridge"
        run(f"set -e; umask 077\n{steps}")
        run(f"umask 077; {program} extend --managed {pack.folder}")
        as_nobody = '#!/bin/sh\nexec setpriv --reuid 65534 --regid 65534 --clear-groups sh "$@"\n'
        os.chmod(shell := write(tmp_path / "as-nobody", as_nobody), 0o755)
        session = Session("claude-code", "/", file=admin_file("claude-code"), shell=shell)
        assert are_guarded([session])
        assert "SEEN-BY-65534" in session.call("whoami").objection
        assert list(FOLDER.glob(".agnos/cache/hook-bridge/environments/*/six.py"))
