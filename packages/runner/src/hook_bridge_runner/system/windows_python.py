"""Windows: the command for a new Python that finds the modules that this one does."""

import sys

# A virtual environment's python.exe would only start this one, as `multiprocessing` knows.
_PYTHON: str = vars(sys)["_base_executable"]
VARIABLES = {} if sys.executable == _PYTHON else {"__PYVENV_LAUNCHER__": sys.executable}
"""What the command needs in its environment."""


def command(code: str) -> list[str]:
    # PYTHONPATH is for hooks and not for our imports. A hook's files are UTF-8, as elsewhere.
    flags = ["-E", "-P", "-X", "utf8", *["-B"] * sys.dont_write_bytecode]
    return [_PYTHON, *flags, "-c", f"import sys; sys.path[:] = sys.argv[1:]; {code}", *sys.path]
