"""A hook gets the packages and the Python that its inline metadata asks for, or it is refused."""

import os
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest

from hook_bridge_runner.errors import HookFailure
from hook_bridge_runner.execution.inline_metadata import needs_of
from support import run_runner, write, write_hook

MINOR, MICRO = sys.version_info[1:3]


def wheel(folder, says, version="1.0", name="house_rules", requires="hook-bridge-sdk"):
    """A package in `folder`, which then also serves as its page of an index."""
    path, info = Path(folder, f"{name}-{version}-py3-none-any.whl"), f"{name}-{version}.dist-info"
    write(path.with_name("index.html"), f'<a href="{path.name}">{path.name}</a>')
    with zipfile.ZipFile(path, "w") as file:
        file.writestr(f"{name}.py", f"SAYS = {says!r}")
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        file.writestr(f"{info}/METADATA", f"{metadata}Requires-Dist: {requires}\n")
        file.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        file.writestr(f"{info}/RECORD", "")
    return path


@pytest.fixture
def public_index(project, tmp_path, monkeypatch):
    """A folder that stands in for the public index, on which strangers hold the names."""
    wheel(tmp_path / "public/house-rules", "public", "9.0")
    wheel(tmp_path / "public/hook-bridge-sdk", "stranger", name="hook_bridge_sdk")
    config = f"offline = true\n[[index]]\nurl = '{(tmp_path / 'public').as_uri()}'\ndefault = true"
    monkeypatch.setenv("UV_CONFIG_FILE", write(tmp_path / "uv.toml", config))


def block(text):
    return f"# /// script\n{textwrap.indent(text.strip(), '# ')}\n# ///\n"


def hook_with(settings, path="hooks/h.py"):
    top = block(f"dependencies = ['hook-bridge-sdk', 'house-rules']\n{settings}")
    return write_hook(path, "import house_rules; return deny(house_rules.SAYS)", top=top)


BY_PATH = (
    "[tool.uv.sources]\nhouse-rules = { path = 'own/house-rules/house_rules-1.0-py3-none-any.whl' }"
)
INDEX = "[[tool.uv.index]]\nname = 'own'\nurl = './own'"


@pytest.mark.usefixtures("public_index")
@pytest.mark.parametrize(
    "settings",
    [
        BY_PATH,
        INDEX,
        f"{INDEX}\nexplicit = true\n[tool.uv.sources]\nhouse-rules = {{ index = 'own' }}",
        "[tool.uv]\nfind-links = ['own/house-rules']\nconstraint-dependencies = ['house-rules<2']",
        f"{BY_PATH}\nhook-bridge-sdk = {{ path = 'nowhere' }}",
        f"{INDEX}\n[tool.uv]\noverride-dependencies = ['hook-bridge-sdk']\nexclude-dependencies = ['other']",
    ],
)
def test_a_private_name_is_not_fetched_from_the_public_index(home, settings):
    wheel("hooks/own/house-rules", "private")
    assert run_runner(hook_with(settings)).denial == "private"
    assert not list(home.rglob("hook_bridge_sdk*"))


@pytest.mark.usefixtures("public_index")
def test_the_same_names_are_other_packages_for_another_hook():
    for folder in ("one", "two"):
        wheel(f"{folder}/own/house-rules", folder)
    hooks = (
        hook_with("", "one/a.py"),
        hook_with(BY_PATH, "one/b.py"),
        hook_with(BY_PATH, "two/b.py"),
    )
    assert run_runner(*hooks).denial.split() == ["public", "one", "two"]


@pytest.mark.usefixtures("public_index")
def test_a_local_wheel_that_is_built_again_counts():
    for time, says in enumerate(("old", "new")):
        os.utime(wheel("hooks/own/house-rules", says), (1e9 + time, 1e9 + time))
        assert run_runner(hook_with(BY_PATH)).denial == says


@pytest.mark.usefixtures("public_index")
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (BY_PATH, "house_rules-1.0-py3-none-any.whl"),
        ("[tool.uv.sources]\nhouse-rules = { workspace = true }", "Workspace"),
        ("[tool.uv]\nsorces = {}", "sorces"),
        ("[tool.uv]\nsources = 1", "`tool.uv.sources` is no table"),
        ("tool = 1", "`tool.uv` is no table"),
        ("requires-python = '>=3.99'", "requires Python >=3.99, but hooks run on the runner's"),
    ],
)
def test_what_cannot_be_honoured_is_refused(settings, cause):
    denial = run_runner(hook_with(settings)).denial
    assert denial.startswith(f"hook-bridge: the hook {os.path.join('hooks', 'h.py')}")
    assert cause in denial


@pytest.mark.parametrize(
    ("wanted", "is_met"),
    [
        ("", True),
        (f">=3.{MINOR}", True),
        (f">= 3.8, <3.{MINOR + 1},", True),
        (f">=3.{MINOR}.0rc1", True),
        (f"==3.{MINOR}.*", True),
        (f"==3.{MINOR}.{MICRO}", True),
        ("~=3.8", True),
        ("!=3.8.*", True),
        ("~=3.8.0", False),
        (f"~=3.{MINOR + 1}", False),
        (f">3.{MINOR}.{MICRO}", False),
        (f">=3.8,<3.{MINOR}", False),
        (f"!=3.{MINOR}.*", False),
        ("3.11", False),
    ],
)
def test_requires_python_is_held_against_the_runners_python(wanted, is_met):
    source = block(f"requires-python = '{wanted}'").encode()
    if is_met:
        assert needs_of(source) is None
    else:
        with pytest.raises(HookFailure, match="requires-python"):
            needs_of(source)
