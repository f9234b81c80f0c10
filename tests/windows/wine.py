"""Run a Windows program under Wine, with this checkout's source in Python for Windows.

    ./dev python tests/windows/wine.py [--wheel] [NAME=VALUE...] PROGRAM [ARGUMENT...]
    ./dev python tests/windows/wine.py --stop

What is missing is installed first, into .tools/wine/, which several checkouts can share.
`--wheel` runs what a wheel of the checkout installs, and not its source.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from filelock import FileLock

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BED = (ROOT / ".tools").resolve() / "wine"
DRIVE = BED / "prefix" / "drive_c"
PYTHON = "3.11"  # 3.12 calls what Wine 8 lacks, in `platform.system()` and `os.getppid()`
MINGW = "x86_64-w64-mingw32"
# The tools that only tasks on Linux use.
NOT_FOR_TESTS = ("hatch", "mypy", "nox", "playwright", "pyright", "types-")
WINE = {
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "HOME": str(BED),
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
}


def windows_path(path):
    """A path of this machine, as a program under Wine names it."""
    path = Path(path).absolute()
    text = f"C:/{path.relative_to(DRIVE)}" if path.is_relative_to(DRIVE) else f"Z:{path}"
    return text.replace("/", "\\")


def environment_folder(wheel=False):
    """This checkout's virtual environment: the one with its source, or the one with its wheel."""
    checkout = hashlib.sha256(bytes(ROOT)).hexdigest()[:8]
    return DRIVE / "venvs" / f"{checkout}-{'wheel' if wheel else 'source'}"


@contextmanager
def unless_made(folder, source):
    """Gives whether `folder` is yet to be made from `source`. Nobody else makes it meanwhile."""
    stamp = folder / "made-from"
    with FileLock(f"{folder}.lock"):
        needed = not stamp.exists() or stamp.read_bytes() != source
        yield needed
        if needed:
            stamp.write_bytes(source)


def start_wine():
    """Wine's services keep the streams of their first caller, whose reader would wait for ever."""
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with FileLock(BED / "start.lock"):
        # It fails if one runs already, and ends ten minutes after its last program.
        if subprocess.run(["wineserver", "-p600"], env=WINE, cwd="/", **quiet).returncode == 0:
            subprocess.run(["wineboot"], env=WINE, cwd="/", check=True, **quiet)


def wine(*command, variables=None, **options):
    """Python for Windows does not start if its output is a file, so `cat` stands between."""
    script = 'set -o pipefail; { wine "$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat'
    arguments = ["bash", "-c", script, "wine", *map(str, command)]
    return subprocess.run(arguments, env=WINE | (variables or {}), **options)


def install_bed():
    if not all(map(shutil.which, ["wine", f"{MINGW}-ld"])):
        apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        wanted = ["wine", "wine64", "binutils-mingw-w64-x86-64"]
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *wanted], check=True)
    DRIVE.parent.mkdir(parents=True, exist_ok=True)
    start_wine()
    with unless_made(python := DRIVE / "python", PYTHON.encode()) as needed:
        if not needed:
            return
        shutil.rmtree(python, ignore_errors=True)
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", python]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, f"python={PYTHON}"], check=True)
        shutil.rmtree(python / "lib", ignore_errors=True)  # Wine would confuse it with Lib
        wine("winecfg", "-v", "win10", stdin=subprocess.DEVNULL, check=True)
        build_random_source(DRIVE / "windows" / "system32" / "bcryptprimitives.dll")


def build_random_source(library):
    with TemporaryDirectory() as folder:
        Path(folder, "uses.def").write_text("LIBRARY advapi32.dll\nEXPORTS\nSystemFunction036\n")
        for tool, *arguments in (
            ["dlltool", "-d", "uses.def", "-l", "uses.a"],
            ["as", HERE / "process_prng.s", "-o", "prng.o"],
            ["ld", "--shared", "-e0", "--export-all-symbols", "prng.o", "uses.a", "-o", library],
        ):
            subprocess.run([f"{MINGW}-{tool}", *arguments], cwd=folder, check=True)


def write_program(path, python, source):
    """An `.exe` of the kind that pip makes for a script."""
    with ZipFile(script := BytesIO(), "w") as archive:
        archive.writestr("__main__.py", source)
    launcher = files("distlib").joinpath("t64.exe").read_bytes()
    path.write_bytes(launcher + f"#!{python}\n".encode() + script.getvalue())


def install_git():
    source = (HERE / "git_stand_in.py").read_bytes()
    (folder := DRIVE / "git").mkdir(exist_ok=True)
    with unless_made(folder, source) as needed:
        if needed:
            write_program(folder / "git.exe", r"C:\python\python.exe -IS", source)


def install_environment(wheel):
    """With the dependencies that pyproject.toml names."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = settings["project"]["dependencies"]
    if not wheel:
        tools = settings["dependency-groups"]["dev"]
        wanted = wanted + [each for each in tools if not each.startswith(NOT_FOR_TESTS)]
    folder = environment_folder(wheel)
    packages = folder / "Lib" / "site-packages"
    with unless_made(folder, repr([settings["project"], wanted]).encode()) as needed:
        if not needed:
            return
        shutil.rmtree(folder, ignore_errors=True)
        create = [DRIVE / "python" / "python.exe", "-m", "venv", "--without-pip"]
        wine(*create, windows_path(folder), stdin=subprocess.DEVNULL, check=True)
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", packages]
        system = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
        subprocess.run([*install, *system, "--compile-bytecode", *wanted], check=True)
        for program in (packages / "bin").glob("*.exe"):
            program.rename(folder / "Scripts" / program.name)
        if not wheel:
            install_checkout(folder, "editable")
            [pointer] = packages.glob("*hook_bridge.pth")
            pointer.write_text("\n".join(map(windows_path, pointer.read_text().splitlines())))


def install_checkout(folder, kind):
    """By an installer that runs on Windows, since that makes the `.exe` of each command."""
    with TemporaryDirectory() as output:
        build = f"from hatchling.build import *; build_{kind}({output!r})"
        subprocess.run([sys.executable, "-c", build], cwd=ROOT, check=True)
        [built] = Path(output).iterdir()
        install = [folder / "Scripts" / "uv.exe", "pip", "install", "--quiet", "--offline"]
        options = ["--no-deps", "--no-cache", "--no-config", "--reinstall", "--link-mode=copy"]
        python = ["--python", windows_path(folder / "Scripts" / "python.exe")]
        wine(*install, *options, *python, windows_path(built), stdin=subprocess.DEVNULL, check=True)


def install(wheel=False):
    install_bed()
    install_git()
    install_environment(wheel)
    if not wheel:
        packages = environment_folder() / "Lib" / "site-packages"
        shutil.copy2(HERE / "quick_imports.py", packages)
        (packages / "0-quick-imports.pth").write_text("import quick_imports")
        if not (program := environment_folder() / "Scripts" / "pytest.exe").exists():
            python = windows_path(program.with_name("python.exe"))
            write_program(program, python, "import pytest; raise SystemExit(pytest.console_main())")
    else:
        sources = sorted(ROOT.glob("packages/*/src/hook_bridge*/**/*.*"))
        times = [(each, each.stat().st_mtime_ns) for each in sources if each.suffix != ".pyc"]
        (built := environment_folder(wheel) / "built").mkdir(exist_ok=True)
        with unless_made(built, repr(times).encode()) as needed:
            if needed:
                install_checkout(environment_folder(wheel), "wheel")


def run(*command, wheel=False, variables=None, **options):
    """As `subprocess.run`, once `install` has been called. None of our variables reaches it."""
    folders = [environment_folder(wheel) / "Scripts", DRIVE / "git"]
    found = {"WINEPATH": ";".join(map(windows_path, folders))}
    return wine(*command, variables=found | (variables or {}), **options)


def main(arguments):
    if arguments == ["--stop"]:
        return subprocess.run(["wineserver", "-k"], env=WINE).returncode
    if wheel := arguments[:1] == ["--wheel"]:
        del arguments[0]
    variables = {}
    while arguments and re.match(r"\w+=", arguments[0]):
        name, _, variables[name] = arguments.pop(0).partition("=")
    if not arguments:
        return __doc__
    install(wheel)
    return run(*arguments, wheel=wheel, variables=variables).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
