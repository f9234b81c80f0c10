"""Where the files that can turn hooks off are, in the current environment."""

import os

from hook_bridge import wildcards
from hook_bridge._generated.protected_files import MOVED_BY, NAMED_BY, PROTECTED_FILES


def protected_files() -> tuple[str, ...]:
    """`PROTECTED_FILES` as globs for `touches`, and the places to which variables move them.

    Those are absolute, such as `hooks.json` in `CODEX_HOME`. The usual place stays in the list,
    since the next session may start without the variable.
    """
    found = list(PROTECTED_FILES)
    for variable, usual in MOVED_BY:
        if folder := _glob_for(variable):
            below = (each for each in PROTECTED_FILES if each.startswith(f"{usual}/"))
            found += (folder + each.removeprefix(usual) for each in below)
    found += filter(None, map(_glob_for, NAMED_BY))
    if runtime := _glob_for("XDG_RUNTIME_DIR"):  # the warm servers, which answer for the hooks
        found.append(f"{runtime}/hook-bridge")
    return tuple(dict.fromkeys(found))


def _glob_for(variable: str) -> str | None:
    if not (value := os.environ.get(variable)):
        return None
    path = os.path.abspath(os.path.expanduser(value)).replace(os.sep, "/")
    return wildcards.escape(path).replace("\\", "\\\\")
