"""A hook's folder and imports are its registry's, wherever the agent has gone."""

import json
import os
import sys
import sysconfig

import pytest

import hook_bridge_registry as registry
from hook_bridge_runner.system import folders
from hook_bridge_runner.warm import control
from support import (
    BIN,
    ROOT,
    RUNNER,
    bridge,
    call,
    declare,
    handlers,
    payload,
    run_runner,
    served,
    start_server,
    write,
    write_hook,
)
from warm_rig import install_guard

# The runner imports these late, and so does the SDK in a hook's worker.
LATE_IMPORTS = ("zlib", "json", "argparse", "pydantic", "tree_sitter", "subprocess")


@pytest.fixture
def fire(project, monkeypatch, every_way):
    """Sends an event through the installed entry, and gives the denial."""
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    monkeypatch.setenv("PATH", f"{BIN}:/usr/bin:/bin")
    write_hook("hooks/guard.py", "return defer()")
    declare({"PreToolUse": [bridge("hooks/guard.py")]}, agents=["claude-code"])
    registry.install()
    return lambda **options: fire_entry(".claude/settings.json", **options)


def fire_entry(file, **options):
    return call(["/bin/sh", "-c", handlers(file)[0]["command"]], payload(), **options).denial


def plant_modules(folder):
    for name in LATE_IMPORTS:
        write(f"{folder}/{name}.py", "raise SystemExit('a file of the project was imported')")


def test_a_declared_hook_runs_in_the_root_of_its_registry(fire):
    write("blocked.txt", "from the root")
    write("sub/blocked.txt", "from where the agent is")
    top = "AT_LOAD = open('blocked.txt').read()"
    write_hook("hooks/guard.py", "return deny(AT_LOAD + open('blocked.txt').read())", top=top)
    assert fire(cwd="sub") == fire(cwd="/") == "from the root" * 2


@pytest.mark.usefixtures("every_way")
def test_a_hook_with_no_registry_runs_in_the_callers_folder(project):
    hook = write_hook(project / "hooks/h.py", "return deny(os.getcwd())")
    (project / "sub").mkdir()
    assert run_runner(hook, cwd="sub").denial == str(project / "sub")


@pytest.mark.parametrize("entries", [":", ".", "{project}/sub", "/nowhere::lib"])
def test_the_runner_imports_nothing_through_pythonpath(fire, project, entries):
    plant_modules("sub")
    write_hook(
        "hooks/guard.py", "return deny(ctx.tool.commands[0].program + os.environ['PYTHONPATH'])"
    )
    entries = entries.format(project=project)
    assert fire(cwd="sub", env=os.environ | {"PYTHONPATH": entries}) == f"ls{entries}"


def test_a_hook_imports_through_pythonpath_from_its_own_folder(fire, tmp_path):
    write("lib/relative.py", "WORD = 'root'")
    write("sub/lib/relative.py", "WORD = 'sub'")
    write(tmp_path / "far/absolute.py", "WORD = 'far'")
    body = "os.chdir('sub'); import relative, absolute; return deny(relative.WORD + absolute.WORD)"
    write_hook("hooks/guard.py", body)
    assert fire(cwd="sub", env=os.environ | {"PYTHONPATH": f"lib:{tmp_path}/far"}) == "rootfar"


@pytest.mark.usefixtures("every_way")
def test_a_users_hook_imports_no_file_of_the_project(project, home, monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}:/usr/bin:/bin")
    body = """
        import importlib.util
        os.chdir(ctx.project_dir)
        return deny(str([importlib.util.find_spec(name) for name in ("at_top", "in_lib")]))
    """
    write_hook(folders.config("guard.py"), body)
    declared = {"agents": ["claude-code"], "hooks": {"PreToolUse": [bridge("guard.py")]}}
    write(folders.config("agnos.json"), json.dumps(declared))
    registry.install(user=True)
    write("at_top.py", ""), write("lib/in_lib.py", ""), plant_modules(".")
    env = os.environ | {"PYTHONPATH": ":.:lib"}
    assert fire_entry(home / ".claude/settings.json", env=env) == "[None, None]"


@pytest.mark.usefixtures("every_way")
def test_the_variables_that_a_launcher_renames_are_given_back_to_hooks(project):
    write("lib/rules.py", "")
    body = "import rules; return deny(str(sorted(each for each in os.environ.items() if 'PYTHON' in each[0])))"
    command = [RUNNER, "--harness", "codex", write_hook("h.py", body)]
    env = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    env |= {"HOOK_BRIDGE_PYTHONPATH": "lib", "HOOK_BRIDGE_PYTHONHOME": "/nowhere"}
    for _ in range(2):
        denial = call(command, payload(), env=env).denial
        assert denial == "[('PYTHONHOME', '/nowhere'), ('PYTHONPATH', 'lib')]"
    if "TEST_CLIENT" in os.environ:
        start_server(env=env)
        assert call(command, payload(), env=env).denial == denial


def test_one_server_serves_every_folder_and_pythonpath(project, monkeypatch):
    write_hook("guard.py", "return deny(os.environ['PYTHONPATH'])")
    entry = install_guard(project, monkeypatch)
    before = start_server(env=os.environ | {"PYTHONPATH": "."})
    for name in "abc":
        (project / name).mkdir()
        env = os.environ | {"PYTHONPATH": f":{name}", "PYTHONHOME": "/nowhere"}
        assert call(["/bin/sh", "-c", entry], payload(), cwd=name, env=env).denial == f":{name}"
    assert (served(), len(control.servers())) == (before + 3, 1)


def test_pythonpath_may_name_the_interpreters_own_folders(project):
    own = [*sysconfig.get_paths().values(), *sys.path, ROOT / "packages/sdk/src"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, own))}
    assert run_runner(write_hook("h.py", "return deny('no')"), env=env).denial == "no"


def test_the_runner_as_a_module_imports_nothing_from_the_callers_folder(project):
    plant_modules(".")
    hook = write_hook("hooks/h.py", "return deny('no')")
    command = [sys.executable, "-m", "hook_bridge_runner", "--harness", "codex", hook]
    assert call(command, payload()).denial == "no"
