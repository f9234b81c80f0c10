"""Inside a standby worker: starts Node for a hook, and holds it before the hook's file is read."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

GO = "\n"
"""What `wait.cjs` waits for on standard input. The hook then reads the rest."""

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
    file = named.resolve()
    sdks = [each / _SDK / "dist/index.js" for each in file.parents]
    manifests = [each / "package.json" for each in file.parents]
    ours = [_HERE / "types.cts"] * file.suffix.endswith("ts") + [_HERE / "wait.cjs"]
    if _is_es_module(file, manifests):
        sdk = [each for each in sdks if each.is_file()][:1]
        options = [f"--import={each.as_uri()}" for each in (*sdk, *ours)]
    else:  # after `--import`, Node would load the hook in another way, or refuse its suffix
        options = [f"--require={each}" for each in ours]
    programs = [*os.get_exec_path(), shutil.which("node") or "node"]
    paths = [os.path.join(named.cwd(), folder, each) for each in programs]
    paths += map(str, (named, *sdks, *manifests))
    paths += (str(each / _SDK / "package.json") for each in file.parents)
    return f"node {shlex.join(options)}{command.removeprefix('node')}", paths


def _is_es_module(file: Path, manifests: list[Path]) -> bool:
    """Whether Node knows that before it reads the file. `manifests` has the nearest first."""
    if file.suffix not in (".js", ".ts"):
        return file.suffix in (".mjs", ".mts")
    try:
        nearest = next(each for each in manifests if each.is_file())
        return bool(json.loads(nearest.read_bytes())["type"] == "module")
    except (StopIteration, OSError, ValueError, LookupError, TypeError):
        return False
