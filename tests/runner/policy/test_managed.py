"""The administrator's entries hold, whatever a project or a user has set."""

import json
import marshal
import os
import re
import shutil
from pathlib import Path

import pytest

import hook_bridge as sdk
import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_registry.launcher import managed_command
from hook_bridge_runner.project.saved import Saved
from managed_rig import FOLDER, REGISTRY, entries_file
from pack_rig import Pack, fake_program, rule
from sessions import Session
from support import bridge, call, cli, declare, write, write_hook

pytestmark = pytest.mark.usefixtures("etc", "project")
every = pytest.mark.parametrize("harness", [each for each in CONFIGS if CONFIGS[each].managed])
PUSH = "git push --force"


def install(harness="claude-code", hooks=None, **settings):
    settings = {"guards": ["git"]} | settings
    write(REGISTRY, json.dumps({"agents": [harness], "hooks": hooks or {}, "hookBridge": settings}))
    registry.install(managed=True)
    return Session(harness, file=entries_file(harness))


def with_hook(body, **options):
    write_hook(FOLDER / "hooks/check.py", body, **options)
    return install(hooks={"PreToolUse": [bridge("hooks/check.py")]})


@every
def test_no_mode_pause_or_uninstall_loosens_it(harness):
    session = install(harness)
    for user in (False, True):
        path = registry.init(agents=[harness], user=user).registry
        path.write_text('{"hookBridge": {"guards": ["git"], "modes": {"*": "off"}}}')
    assert "cannot be paused in the managed registry" in cli("pause", "*").stderr
    Saved(str(FOLDER)).note_uninstall()
    assert "git.force-push" in session.call(PUSH).objection
    assert session.call("ls").objection is None


def test_its_own_modes_count():
    assert install(modes={"git.force-push": "off"}).call(PUSH).objection is None


@pytest.mark.parametrize("harness", ["claude-code", "codex", "opencode"])
@pytest.mark.parametrize("state", ["missing", "broken", "invalid", "a folder", "a user's"])
def test_an_unusable_registry_denies_tools_and_lets_the_person_talk(harness, state):
    session = install(harness)
    Saved(str(FOLDER)).save(b"{}", {})
    if state == "a user's":
        os.chown(REGISTRY, 1000, 0)
    elif state in ("broken", "invalid"):
        REGISTRY.write_text("{" if state == "broken" else '{"hooks": 1}')
    else:
        REGISTRY.unlink()
        state == "missing" or REGISTRY.mkdir()
    assert re.search("managed registry .* administrator", session.call("ls").objection)
    assert "tool calls are denied" in session.prompt().notice
    assert session.goes_on()


@every
def test_a_missing_runner_denies_tools(harness, monkeypatch):
    monkeypatch.setattr(managed_command, "runner", lambda: "/opt/no $HOME/it's gone")
    session = install(harness)
    assert "the managed runner is missing" in session.call("ls").objection
    assert session.goes_on()


def test_a_missing_runner_withholds_what_a_filter_must_see(monkeypatch):
    monkeypatch.setattr(managed_command, "runner", lambda: "/opt/gone")
    session = install("codex", guards=["secrets"])
    assert "withheld" in call(session.commands["PostToolUse"], b"", shell=True).denial
    assert session.send(sdk.stop()).objection is None


def test_nothing_is_run_from_where_a_user_can_write(tmp_path, home, project):
    write(
        FOLDER / "hooks/program.sh",
        "cat >/dev/null; python3 -c ''; echo '{\"outcome\": \"defer\"}'",
    )
    write_hook(FOLDER / "hooks/check.py", "return deny('MANAGED-SPOKE')", top=OPTIONAL_IMPORT)
    hooks = [bridge("bash hooks/program.sh"), bridge("hooks/check.py")]
    session = install(hooks={"PreToolUse": hooks})
    marker, theirs = tmp_path / "ran", tmp_path / "theirs"
    code = f"open({str(marker)!r}, 'w')"
    for name in ("hook-bridge-runner", "python3", "bash", "cat", "grep", "start.sh"):
        fake_program(theirs, name, f": >{marker}")
    site = next(Path(os.__file__).parents[1].glob("python3.*")).name
    for folder in (theirs, project, home / f".local/lib/{site}/site-packages"):
        for name in ("sitecustomize", "usercustomize", "optional", "hook_bridge_runner", "json"):
            write(folder / f"{name}.py", code)
    for launcher in (project / ".agnos/launch", home / ".local/state/hook-bridge/launch"):
        write(launcher, f": >{marker}; exit 0")
    session.env |= dict.fromkeys(
        ["PATH", "PYTHONPATH", "PYTHONHOME", "HOOK_BRIDGE_PYTHONPATH"], str(theirs)
    )
    session.env |= {"BASH_ENV": f"{theirs}/start.sh", "PYTHONEXECUTABLE": f"{theirs}/python3"}
    del session.env["HOOK_BRIDGE_WARM"]
    assert session.call("ls").objection == "MANAGED-SPOKE"
    assert not marker.exists()
    assert not (home / ".local/state/hook-bridge/warm").exists()


OPTIONAL_IMPORT = "try:\n    import optional\nexcept ImportError:\n    pass"


def test_the_users_bytecode_is_not_read(home):

    session = with_hook("return deny('MANAGED-SPOKE')")
    assert "MANAGED-SPOKE" in cli("try", "--shell", "ls").stdout
    [cached] = (home / ".cache/hook-bridge/bytecode").iterdir()
    source = (FOLDER / "hooks/check.py").read_bytes()
    key = cached.read_bytes().partition(source)[0] + source + b"\0"
    cached.write_bytes(
        key + marshal.dumps(compile(source.replace(b"MANAGED", b"USER"), "", "exec"))
    )
    assert "USER-SPOKE" in cli("try", "--shell", "ls").stdout
    assert session.call("ls").objection == "MANAGED-SPOKE"


def test_a_hook_that_a_user_can_write_is_not_run(tmp_path):
    session = with_hook(f"open({str(tmp_path / 'ran')!r}, 'w'); return defer()")
    (FOLDER / "hooks/check.py").chmod(0o666)
    assert "can be written by everyone" in session.call("ls").objection
    assert not (tmp_path / "ran").exists()


def test_a_failure_advises_no_pause():
    reason = with_hook("raise ValueError").call("ls").objection
    assert "administrator" in reason
    assert "pause" not in reason


def test_the_user_answers_its_ask():
    session = install("codex", rules=[rule("deploy", "ask")])
    words = re.search(r"approve \w{7}\b", session.call("deploy").objection)[0]
    session.prompt(words)
    assert [bool(session.call("deploy").objection) for _ in range(2)] == [False, True]


def test_packs_run_only_from_the_administrators_cache(tmp_path, home):
    pack = Pack(tmp_path / "pack")
    pin = pack.publish(hooks={"PreToolUse": [pack.hook("return deny(__file__)")]})
    session = install(extends=[pin])
    assert session.call("ls").objection.startswith(f"{FOLDER}/.agnos/cache/")
    assert f"{FOLDER}/.agnos/cache/" in cli("try", "--shell", "ls").stdout
    assert not (home / ".cache/hook-bridge/packs").exists()
    shutil.copytree(FOLDER / ".agnos/cache", home / ".cache", dirs_exist_ok=True)
    shutil.rmtree(FOLDER / ".agnos/cache")
    for command in ("ls", "hook-bridge install"):
        reason = session.call(command).objection
        assert "`hook-bridge install --managed` fetches it" in reason
        assert "pause" not in reason


def test_rules_and_try_show_it_beside_the_projects_and_pause_refuses():
    install()
    assert f"{REGISTRY} (managed)" in cli("rules").stdout
    declare({}, ["codex"], hookBridge={"rules": [rule("deploy")]})
    listed = {each["id"]: each["registry"] for each in json.loads(cli("rules", "--json").stdout)}
    assert (listed["git.force-push"], listed["deploy"]) == (
        str(REGISTRY),
        f"{Path.cwd()}/agnos.json",
    )
    assert "deploy" not in cli("rules", "--managed").stdout
    tried = json.loads(cli("try", "--shell", f"deploy; {PUSH}", "--json").stdout)
    assert {each["harness"]: each["rules"] for each in tried} == {
        "claude-code": ["git.force-push"],
        "codex": ["deploy"],
    }
    refused = cli("pause", "git.force-push")
    assert refused.returncode == 1
    assert "cannot be paused in the managed registry" in refused.stderr
