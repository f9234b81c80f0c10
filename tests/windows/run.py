"""`nox -s windows`: the suite under Wine, and then this folder's tests with an installed wheel.

With `--all` every test runs that can. Other arguments go to pytest, in place of both runs.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path[0] = str(Path(__file__).resolve().parents[1])

from windows import wine  # noqa: E402


def pytest(*arguments, **variables):
    with TemporaryDirectory(dir=wine.DRIVE) as folder:  # which Linux removes much faster
        scratch = [
            "-p",
            "no:cacheprovider",
            "--capture=sys",
            "--basetemp",
            wine.windows_path(f"{folder}/tests"),
        ]
        command = ["python", "-m", "pytest", *scratch, *arguments]
        done = wine.run(*command, variables=variables, cwd=wine.ROOT, stdin=subprocess.DEVNULL)
    return done.returncode


def main(arguments):
    wine.install()
    parallel = ["-n", "2", "--dist", "loadfile"]
    if chosen := [each for each in arguments if each != "--all"]:
        return pytest(*chosen)
    sample = [] if arguments else ["-p", "windows.sampling"]
    of_source = pytest(*parallel, *sample, "--ignore", "tests/windows")
    wine.install(wheel=True)
    commands = wine.windows_path(wine.environment_folder(wheel=True) / "Scripts")
    return pytest(*parallel, "tests/windows", TEST_BIN=commands) or of_source


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
