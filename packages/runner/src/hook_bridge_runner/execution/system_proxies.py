"""Inside a worker on macOS: has a new process read the system's proxy settings.

`urllib`, and `requests` and `httpx` through it, read them with `_scproxy`. The framework behind
that module can crash a process that was forked and has not called `exec`, as a worker is.
"""

import subprocess
import sys
from ast import literal_eval
from functools import cache, partial
from types import ModuleType


def divert() -> None:
    stand_in = sys.modules["_scproxy"] = ModuleType("_scproxy")
    for module in filter(None, (stand_in, sys.modules.get("urllib.request"))):
        for name in ("_get_proxies", "_get_proxy_settings"):
            setattr(module, name, partial(_call, name))


def _call(name: str) -> object:
    return literal_eval(_printed_by(name))


@cache
def _printed_by(name: str) -> str:
    code = f"import _scproxy; print(ascii(_scproxy.{name}()))"
    return subprocess.check_output([sys.executable, "-I", "-c", code], encoding="ascii")
