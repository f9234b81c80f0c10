"""Inside a standby worker: starts Node for a hook, and holds it before the hook's file is read."""

import os
import re
import shlex
import shutil
from pathlib import Path

GO = "\n"
"""What `wait.mjs` waits for on standard input. The hook then reads the rest."""

_PLAIN_COMMAND = re.compile(r"node (?!-)(?:[\w./-]|'[^']*')+")
_HARMLESS_OPTIONS = re.compile(r"(?: *--(?:max|no|use|dns)-[\w=-]+)* *")
_SDK = "node_modules/hook-bridge-sdk"
_HERE = Path(__file__).parent


def suits(command: str) -> bool:
    """Whether the command only runs a file in Node, with no option that could load other code."""
    options = os.environ.get("NODE_OPTIONS", "")
    return bool(_PLAIN_COMMAND.fullmatch(command) and _HARMLESS_OPTIONS.fullmatch(options))


def waiting_form(command: str, folder: str) -> tuple[str, list[str]]:
    """A command that waits for `GO` and then does the same, and the paths that it depends on."""
    named = Path(folder, shlex.split(command)[1]).absolute()
    places = [each / _SDK for each in named.resolve().parents]
    sdks = [each / "dist/index.js" for each in places]
    imports = [each for each in sdks if each.is_file()][:1]
    if named.suffix.endswith("ts"):
        imports.append(_HERE / "types.mts")
    options = [f"--import={each.as_uri()}" for each in (*imports, _HERE / "wait.mjs")]
    programs = [*os.get_exec_path(), shutil.which("node") or "node"]
    paths = [os.path.join(named.cwd(), folder, each) for each in programs]
    paths += map(str, (named, *sdks, *(each / "package.json" for each in places)))
    return f"node {shlex.join(options)}{command.removeprefix('node')}", paths
