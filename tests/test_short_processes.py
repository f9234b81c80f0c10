"""A short process imports only what it needs. Imports are most of its time."""

import json
import subprocess
import sys

import pytest

from hook_bridge_runner.harnesses import ADAPTERS
from policies import USE_UV, set_policy
from support import cli, payload, write, write_hook

MODELS = "hook_bridge._generated.models"
INSTALLER = "hook_bridge_registry.installer"


def imports_of(module, *arguments, data=""):
    """Each module that a command's process and its forks load, once for each load."""
    start = f"""if True:
        import importlib.machinery as machinery
        get_code = machinery.SourceFileLoader.get_code
        def noting(loader, name):
            with open("imports.txt", "a") as file:
                print(name, file=file)
            return get_code(loader, name)
        machinery.SourceFileLoader.get_code = noting
        from {module} import main
        main()"""
    notes = write("imports.txt", "")
    command = [sys.executable, "-c", start, *arguments]
    subprocess.run(command, input=data, text=True, check=True, capture_output=True)
    with open(notes) as file:
        return file.read().split()


def imports_of_cli(*arguments):
    return imports_of("hook_bridge_cli.main", *arguments)


def adapters_among(modules):
    generated = {each.removeprefix("hook_bridge_runner._generated.") for each in modules}
    return {each for each in ADAPTERS if each.replace("-", "_") in generated}


@pytest.fixture
def protected(project):
    cli("protect", "--agents", "claude-code,codex", "--observe")
    assert cli("hooks", "add", write_hook("h.py", "return defer()")).returncode == 0


@pytest.mark.parametrize("command", ["hooks list", "rules"])
def test_listing_needs_no_pydantic_no_guard_and_no_adapter(protected, command):
    loaded = imports_of_cli(*command.split())
    assert "hook_bridge_registry.model.reading" in loaded
    assert not {"pydantic", "subprocess", "hook_bridge_guards.git", INSTALLER} & set(loaded)
    assert not adapters_among(loaded)


@pytest.mark.parametrize("command", ["hooks list", "rules"])
def test_listing_still_checks_a_registry_that_has_changed(protected, command):
    write("agnos.json", json.dumps({"hooks": {"Stop": [{"hooks": [{"type": 1}]}]}}))
    done = cli(*command.split())
    assert done.returncode == 1
    assert "hooks.Stop[0].hooks[0].type" in done.stderr


def test_listing_a_teams_rules_needs_no_model_of_the_sdk(project):
    set_policy(rules=[USE_UV])
    assert MODELS not in imports_of_cli("rules")


def test_reading_the_ledger_needs_no_model_of_the_sdk(project):
    assert MODELS not in imports_of_cli("work", "list")


def test_a_cold_event_loads_one_adapter_and_no_model_of_the_registry(project):
    set_policy(write_hook("h.py", "return defer()"), work={"record": False})
    cli("hooks", "list")  # which saves the registry as valid
    arguments = "--root", ".", "--harness", "codex"
    loaded = imports_of("hook_bridge_runner.main", *arguments, data=json.dumps(payload(cwd=".")))
    assert "hook_bridge_runner.policy.hooks" in loaded
    assert adapters_among(loaded) == {"codex"}
    assert "hook_bridge_runner._generated.registry" not in loaded


@pytest.mark.skipif(sys.platform == "win32", reason="its workers are no forks")
def test_try_loads_the_guards_once_for_all_harnesses(protected):
    loaded = imports_of_cli("try", "--shell", "ls")
    assert loaded.count("hook_bridge_guards.git") == 1
    assert loaded.count("hook_bridge.shell_analysis.walk") == 1
