"""Install harnesses, each into a folder of its own, at the versions that the contract names."""

import argparse
import importlib
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[3]
FOLDER = Path(os.environ.get("TEST_HARNESSES", ROOT / ".harnesses")).resolve()
NODE = ROOT / ".tools" / "bin"
CONTRACT = ROOT / "contract" / "harnesses"
# The harnesses of the contract that have a driver in this folder.
HARNESSES = [
    each.name
    for each in sorted(CONTRACT.iterdir())
    if Path(__file__).with_name(f"{each.name.replace('-', '_')}.py").exists()
]


def driver(harness):
    """The module that runs a harness. docs/adding-a-harness.md lists what it defines."""
    return importlib.import_module(f"live.rig.{harness.replace('-', '_')}")


def fact(harness, file, key):
    return json.loads((CONTRACT / harness / f"{file}.json").read_bytes())[key]


def program(harness):
    return FOLDER / harness / "bin" / fact(harness, "config", "program")


def installed(harness):
    """The version that is installed whole, if one is."""
    stamp = FOLDER / harness / "version"
    return stamp.read_text() if stamp.exists() else None


def install(harness, version, how):
    """Have `how(folder, version)` fill the harness's folder, unless that version is there."""
    folder = FOLDER / harness
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / f"{harness}.lock"):
        if version is None or installed(harness) != version:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            (folder / "version").write_text(how(folder, version))
            print("installed", harness, installed(harness), flush=True)


def _install_as_its_driver_says(harness, newest):
    from live.rig.sources import from_npm

    def plainly(folder, version):
        return from_npm(folder, driver(harness).PACKAGE, version)

    version = None if newest else fact(harness, "mapping", "checked_version")
    install(harness, version, getattr(driver(harness), "install", plainly))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harnesses", nargs="*", help="by default, all that have a driver")
    parser.add_argument("--newest", action="store_true", help="take each one's newest release")
    arguments = parser.parse_args()
    if unknown := set(arguments.harnesses) - set(HARNESSES):
        parser.error(f"no driver for {', '.join(sorted(unknown))}")
    os.environ["PATH"] = f"{NODE}{os.pathsep}{os.environ['PATH']}"
    version = shutil.which("node") and subprocess.check_output(["node", "--version"], text=True)
    if not version or int(version[1:].partition(".")[0]) < 22:
        sys.exit("The harnesses need Node 22 or later. `.ci/install-tools` puts it in .tools/.")
    with ThreadPoolExecutor(4) as pool:
        wanted = arguments.harnesses or HARNESSES
        list(pool.map(lambda each: _install_as_its_driver_says(each, arguments.newest), wanted))


if __name__ == "__main__":
    sys.path[0] = str(ROOT / "tests")  # the drivers import each other from there
    main()
