"""The project's tasks. `./dev nox` runs those that need no harness, in `./dev`'s environment."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nox

from hook_bridge_codegen import node_tools, versioning

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "types", "tests"]


@nox.session
def generate(session: nox.Session) -> None:
    """Write the models, TypeScript types, adapters and golden fixtures from contract/."""
    session.run("python", "-m", "hook_bridge_codegen")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, and that imports point one way."""
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source with mypy and tsc, both in strict mode."""
    session.run("mypy")
    if node_tools.available():
        node_tools.install()
        session.run("npm", "run", "--silent", "--prefix", node_tools.FOLDER, "check")
    else:
        (session.error if os.environ.get("CI") else session.warn)(f"tsc {node_tools.MISSING}")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests that need no harness: a sample of the slow ones, or all in CI and if named."""
    processes = (os.cpu_count() or 1) + 1  # many of them wait for a deadline
    chosen = session.posargs or ([] if os.environ.get("CI") else ["-p", "quick_run"])
    session.run("pytest", "-n", str(processes), "--dist", "worksteal", *chosen)


@nox.session
def stress(session: nox.Session) -> None:
    """Run thousands of events and steps at once, with processes killed at random."""
    session.run("pytest", "-m", "stress", "tests/runner", "tests/work", *session.posargs)


@nox.session
def live(session: nox.Session) -> None:
    """Install the pinned harnesses into .harnesses/, and drive them with a scripted model."""
    session.run("python", "tests/live/rig/install.py", *os.environ.get("TEST_ONLY", "").split())
    _run_live_tests(session, session.posargs or ["tests/live"])


@nox.session
def newest(session: nox.Session) -> None:
    """Run the live tests on the newest releases, and name what changed: nox -s newest -- pi"""
    session.env["TEST_HARNESSES"] = str(Path(".harnesses/newest").resolve())
    session.env["TEST_ONLY"] = " ".join(session.posargs)
    session.run("python", "tests/live/rig/install.py", "--newest", *session.posargs)
    _run_live_tests(session, ["--tb=line", "tests/live"])


def _run_live_tests(session: nox.Session, arguments: list[str]) -> None:
    node_tools.install()  # while there is a network
    processes = (os.cpu_count() or 1) + 1  # many of them wait for a harness that is idle
    pytest = ["pytest", "-n", str(processes), "--dist", "worksteal", "-m", "live", *arguments]
    with TemporaryDirectory() as folder:  # the journey uses an install outside the checkout
        places = {"UV_TOOL_DIR": f"{folder}/tools", "UV_TOOL_BIN_DIR": f"{folder}/bin"}
        install = ["uv", "tool", "install", "--quiet", "--reinstall-package", "hook-bridge", "."]
        session.run(*install, "--python", sys.executable, env=places)
        offline = ["python", "tests/live/rig/offline.py"]
        session.run(*offline, *pytest, env={"TEST_INSTALLED": f"{folder}/bin"})


@nox.session
def windows(session: nox.Session) -> None:
    """Run the tests in Python for Windows, under Wine. `-- --all` leaves out none that can run."""
    session.run("python", "tests/windows/run.py", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Time a hook and each interface, and score the ready guards beside their peers, into docs/."""
    session.run("python", "tests/bench/hooks.py", *session.posargs)
    session.run("python", "tests/bench/interfaces.py")
    session.run("python", "tests/bench/guards.py")
    session.run("python", "tests/bench/on_windows.py")


@nox.session
def build(session: nox.Session) -> None:
    """Build each package, and the bundle, into dist/ or the folder that is named."""
    output = str(Path(*session.posargs or ["dist"]).resolve())
    for project in [*sorted(Path().glob("packages/*/pyproject.toml")), Path("pyproject.toml")]:
        with session.chdir(project.parent):
            session.run("hatch", "build", output)
    if not node_tools.available():
        session.error(f"Packing the TypeScript SDK {node_tools.MISSING}")
    session.log(node_tools.pack(Path(output)))


@nox.session
def packages(session: nox.Session) -> None:
    """Build the packages, install them in clean environments, and run the main job in each."""
    session.run("pytest", "-m", "packages", "tests/packaging", *session.posargs)


@nox.session
def version(session: nox.Session) -> None:
    """Set the version of the contract and of every package: nox -s version -- 1.2.3"""
    try:
        versioning.set_version(Path.cwd(), " ".join(session.posargs))
    except ValueError as error:
        session.error(str(error))
    generate(session)
