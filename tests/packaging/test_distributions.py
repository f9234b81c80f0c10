"""What `nox -s build` makes: whole, and at work in an environment that holds nothing else.

An earlier project holds two of our names on the public index, so ours are installed by file.
"""

import email
import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from hook_bridge import CONTRACT_VERSION
from packaging_rig import PACKAGES, copy_repository, project_table, sources
from support import BIN, ROOT, call, eventually, git, handlers, payload, served, write

pytestmark = pytest.mark.packages
USERS_ENVIRONMENT = dict(os.environ)  # with the settings and caches of their package managers
LICENCE = (ROOT / "LICENSE").read_bytes()
FORCE_PUSH = "cd src && env A=1 git push --force"
OWN_DEPENDENCY = '# /// script\n# dependencies = ["six"]\n# ///\nimport six'
GUARD = """
    from hook_bridge import ToolBeforeContext, ToolBeforeVerdict, defer, deny, hook

    @hook
    def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
        if ctx.tool.kind == "shell" and any(each.runs("git", "push") for each in ctx.tool.commands):
            return deny("No pushing.")
        return defer()

    if __name__ == "__main__":
        guard.run()
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, **variables):
    run(BIN / "uv", *arguments, env=USERS_ENVIRONMENT | variables)


@pytest.fixture(scope="module")
def dist(node_tooling, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(BIN / "nox", "-s", "build", "--", folder, cwd=ROOT)
    return folder


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    folder = copy_repository(tmp_path_factory.mktemp("repository"))
    for step in (["init"], ["add", "--all"], ["commit", "-m", "All"]):
        git(*step, cwd=folder)
    return f"git+{folder.as_uri()}"


def stem(package):
    """Of the files of a package, or with None of the bundle."""
    return f"hook_bridge{f'_{package}' if package else ''}-{CONTRACT_VERSION}"


def wheel(folder, package):
    return folder / f"{stem(package)}-py3-none-any.whl"


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def install(tmp_path, project, monkeypatch):
    """Makes an environment, and leaves on PATH only that and the system's tools."""

    def install(*requirements):
        uv("venv", "--python", sys.executable, folder := tmp_path / "environment")
        uv("pip", "install", "--compile-bytecode", "--python", folder, *requirements)
        use(folder / "bin", monkeypatch)

    return install


def use(programs, monkeypatch):
    monkeypatch.setenv("PATH", f"{programs}:/usr/bin:/bin")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", os.getcwd())
    monkeypatch.delenv("PYTHONPATH", raising=False)
    write("guard.py", GUARD)


def wheels(dist, *packages):
    for package in packages:
        required = " ".join(project_table(ROOT / "packages" / package)["dependencies"])
        siblings = set(re.findall(r"hook-bridge-(\w+)", required))
        assert siblings <= set(packages), "one would be fetched by name"
    return [wheel(dist, package) for package in packages]


def our_modules():
    code = "import pkgutil; print(*(each.name for each in pkgutil.iter_modules()))"
    return {name for name in run("python", "-c", code).split() if name.startswith("hook_bridge")}


def denies_cold_and_warm(command, monkeypatch):
    def judge():
        denied, passed = (
            call(command, payload(command=each, cwd=os.getcwd())) for each in (FORCE_PUSH, "ls")
        )
        assert "No pushing." in denied.denial
        assert (denied.stderr, passed) == ("", ({}, ""))

    judge()
    assert served() == 0
    monkeypatch.delenv("HOOK_BRIDGE_WARM")
    assert eventually(lambda: judge() or served() >= 2)


def does_the_whole_job(monkeypatch):
    assert run("hook-bridge", "--version") == f"{CONTRACT_VERSION}\n"
    run("hook-bridge", "init", "--agents", "claude-code,codex,opencode")
    run("hook-bridge", "hooks", "add", "guard.py")
    run("hook-bridge", "install")
    run("hook-bridge", "install", "--check")
    [entry] = handlers(".claude/settings.json")
    denies_cold_and_warm(["sh", "-c", entry["command"]], monkeypatch)
    assert eventually(lambda: "git push" in run("hook-bridge", "work", "list", "--json"))
    commands = re.findall(r"(?m)^  (\w+) ", run("hook-bridge", "--help").partition("Commands:")[2])
    assert "doctor" in commands
    for command in commands:  # each is imported only when it is asked for
        run("hook-bridge", command, "--help")
    run("hook-bridge", "server", "stop")
    run("hook-bridge", "uninstall")
    assert not Path(".claude/settings.json").exists()


@pytest.mark.parametrize("package", [*PACKAGES, None], ids=[*PACKAGES, "bundle"])
def test_a_wheel_is_whole_and_its_sdist_builds_the_same(dist, tmp_path, package):
    built = contents(wheel(dist, package))
    folders = [f"packages/{each}/src" for each in ([package] if package else PACKAGES)]
    source = {name.partition("/src/")[2]: (ROOT / name).read_bytes() for name in sources(*folders)}
    assert {name: data for name, data in built.items() if ".dist-info/" not in name} == source
    assert sum(name.endswith("/py.typed") for name in built) == len(folders)

    about = email.message_from_bytes(built[f"{stem(package)}.dist-info/METADATA"])
    assert about["Summary"]
    assert about["License-Expression"] == "MIT"
    assert about.get_payload().startswith(f"# {about['Name']}\n")
    assert built[f"{stem(package)}.dist-info/licenses/LICENSE"] == LICENCE

    uv("build", "--wheel", "--out-dir", tmp_path, dist / f"{stem(package)}.tar.gz")
    assert contents(wheel(tmp_path, package)) == built


def test_the_npm_tarball_has_its_licence_and_description(dist):
    with tarfile.open(dist / f"hook-bridge-sdk-{CONTRACT_VERSION}.tgz") as archive:
        assert archive.extractfile("package/LICENSE").read() == LICENCE
        assert {"package/README.md", "package/dist/index.js"} < set(archive.getnames())


def test_the_sdk_alone(dist, install):
    install(*wheels(dist, "sdk"))
    assert our_modules() == {"hook_bridge"}
    code = "from guard import *; from hook_bridge import *; import sys\n"
    code += "for each in sys.argv[1:]: print(guard.dispatch(tool_before(shell(each))).outcome)"
    assert run("python", "-c", code, FORCE_PUSH, "echo git push").split() == ["deny", "defer"]
    tool = {"kind": "shell", "command": FORCE_PUSH}
    context = {"event": "tool.before", "session_id": "s", "cwd": "/p", "tool": tool}
    verdict = json.loads(run("python", "guard.py", input=json.dumps(context)))
    assert (verdict["outcome"], verdict["reason"]) == ("deny", "No pushing.")


def test_the_sdk_and_the_runner(dist, install, monkeypatch):
    install(*wheels(dist, "sdk", "guards", "runner"))
    assert our_modules() == {"hook_bridge", "hook_bridge_guards", "hook_bridge_runner"}
    denies_cold_and_warm(["hook-bridge-runner", "--harness", "codex", "guard.py"], monkeypatch)


@pytest.mark.parametrize("package", ["registry", "work"])
def test_a_library_imports_with_only_what_it_requires(dist, install, package):
    install(*wheels(dist, "sdk", "guards", "runner", package))
    code = f"import hook_bridge_{package} as ours; print(*(getattr(ours, n) and n for n in ours.__all__))"
    assert run("python", "-c", code).split()


def test_all_packages(dist, install, monkeypatch):
    install(*wheels(dist, *PACKAGES))
    does_the_whole_job(monkeypatch)


def test_the_bundle_from_git_with_pip(git_url, install, monkeypatch):
    install("pip")
    run("pip", "install", git_url, env=USERS_ENVIRONMENT | {"PATH": os.environ["PATH"]})
    does_the_whole_job(monkeypatch)


def test_the_bundle_from_git_as_a_tool(git_url, project, tmp_path, monkeypatch):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    uv("tool", "install", "--python", sys.executable, git_url, **places)
    use(tmp_path / "bin", monkeypatch)
    does_the_whole_job(monkeypatch)


def test_the_lowest_versions_that_we_declare(dist, install, monkeypatch):
    lowest = ["--resolution", "lowest-direct", "--all-extras", "-r", ROOT / "pyproject.toml"]
    install(*lowest, wheel(dist, None))
    write("guard.py", f"{OWN_DEPENDENCY}\n{Path('guard.py').read_text()}")
    does_the_whole_job(monkeypatch)
