"""Install the harnesses, at the versions that the contract names, into .harnesses/."""

import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FOLDER = ROOT / ".harnesses"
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


def pins():
    """By npm package: the version that the contract was checked on."""
    return {driver(each).PACKAGE: fact(each, "mapping", "checked_version") for each in HARNESSES}


def installed(package):
    manifest = FOLDER / "node_modules" / package / "package.json"
    return manifest.exists() and json.loads(manifest.read_bytes())["version"]


def main():
    os.environ["PATH"] = f"{NODE}{os.pathsep}{os.environ['PATH']}"
    version = shutil.which("node") and subprocess.check_output(["node", "--version"], text=True)
    if not version or int(version[1:].partition(".")[0]) < 22:
        sys.exit("The harnesses need Node 22 or later. `.ci/install-tools` puts it in .tools/.")
    wanted = pins()
    if all(installed(package) == version for package, version in wanted.items()):
        return
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "package.json").write_text(json.dumps({"private": True, "dependencies": wanted}))
    command = ["npm", "install", "--no-audit", "--no-fund", "--no-package-lock"]
    subprocess.run(command, cwd=FOLDER, check=True)


if __name__ == "__main__":
    sys.path[0] = str(ROOT / "tests")  # the drivers import each other from there
    main()
