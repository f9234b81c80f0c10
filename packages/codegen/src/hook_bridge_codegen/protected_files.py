"""Lists the files through which hooks can be changed or turned off, for guards to protect."""

import json
import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from hook_bridge_codegen.contract import Contract, Json

OURS = (
    "agnos.json",
    ".agnos",
    "~/.config/hook-bridge",
    "~/.local/state/hook-bridge",
    "~/.cache/hook-bridge",  # holds the hooks' bytecode and their dependencies
    "~/AppData/Roaming/hook-bridge",
    "~/AppData/Local/hook-bridge",
)
_USER_FOLDERS = (
    ("XDG_CONFIG_HOME", "~/.config"),
    ("XDG_STATE_HOME", "~/.local/state"),
    ("XDG_CACHE_HOME", "~/.cache"),
    ("APPDATA", "~/AppData/Roaming"),
    ("LOCALAPPDATA", "~/AppData/Local"),
)
_DESCRIPTION = (
    "The files and folders through which hooks can be changed or turned off, on any harness.",
    "",
    "Each is a glob pattern. One that starts with `~/` is in the home folder, and any other is in",
    "the project's root. A folder stands for everything in it.",
)
_MOVED_BY = "Each variable that moves some of those files, and the folder that it replaces."
_NAMED_BY = "The variables that name one more such file, in place of an administrator's."


def python(contract: Contract) -> str:
    description = "\n".join(_DESCRIPTION)
    return (
        f'PROTECTED_FILES: tuple[str, ...] = {_all(contract)!r}\n"""{description}\n"""\n\n'
        f"MOVED_BY: tuple[tuple[str, str], ...] = {_moved(contract)!r}\n"
        f'"""{_MOVED_BY}"""\n\n'
        f"NAMED_BY: tuple[str, ...] = {_files_named_by(contract)!r}\n"
        f'"""{_NAMED_BY}"""\n'
    )


def typescript(contract: Contract) -> str:
    comment = "".join(f" * {line}".rstrip() + "\n" for line in _DESCRIPTION)
    rows = "".join(f'  "{each}",\n' for each in _all(contract))
    moved = "".join(f"  {json.dumps(each)},\n" for each in _moved(contract))
    return (
        f"/**\n{comment} */\nexport const PROTECTED_FILES: readonly string[] = [\n{rows}];\n\n"
        f"/** {_MOVED_BY} */\n"
        f"export const MOVED_BY: readonly (readonly [string, string])[] = [\n{moved}];\n\n"
        f"/** {_NAMED_BY} */\n"
        f"export const NAMED_BY: readonly string[] = {json.dumps(_files_named_by(contract))};\n"
    )


def of_harness(config: Json) -> list[str]:
    """The patterns for one harness, without those that another of them covers."""
    patterns = list(dict.fromkeys(map(_with_local_twin, _paths(config))))
    return [
        pattern
        for pattern in patterns
        if not any(_covers(other, pattern) for other in patterns if other != pattern)
    ]


def _all(contract: Contract) -> tuple[str, ...]:
    configs = contract.of_harnesses("config").values()
    return tuple(dict.fromkeys([*OURS, *(each for c in configs for each in of_harness(c))]))


def _moved(contract: Contract) -> tuple[tuple[str, str], ...]:
    moved = list(_USER_FOLDERS)
    for config in contract.of_harnesses("config").values():
        if variable := config.get("user_folder_variable"):
            moved.append((variable, f"~/{config['user_folder']}"))
    return tuple(moved)


def _files_named_by(contract: Contract) -> tuple[str, ...]:
    configs = contract.of_harnesses("config").values()
    switches = (switch for config in configs for switch in config.get("switches", ()))
    return tuple(dict.fromkeys(name for s in switches for name in s.get("moved_by", {}).values()))


def _paths(config: Json) -> Iterator[str]:
    home = f"~/{config['user_folder']}"
    for file in filter(None, (config.get("file"), f"{home}/{config['user_file']}")):
        folder = posixpath.dirname(file)
        # A plugin beside ours runs in the same process, and so can undo what ours does.
        yield folder if config.get("shape") == "plugin" else file
        yield from (posixpath.join(folder, each) for each in config.get("overridden_by", ()))
        for other in config.get("other_files", ()):
            if other.startswith("**/"):
                yield folder
            elif not (other.startswith("../") and file.startswith("~/")):  # a project's layout
                yield posixpath.normpath(posixpath.join(folder, other))
    if "local_file" in config:
        yield config["local_file"]
    switched = [file for switch in config.get("switches", ()) for file in switch["files"]]
    for file in (*switched, *config.get("also_protected", ())):
        if not file.startswith("@/"):  # only an administrator can write those
            yield posixpath.normpath(home + file[1:]) if file.startswith("~/") else file


def _with_local_twin(path: str) -> str:
    """Widens `settings.local.json` to a pattern that also matches `settings.json`."""
    folder, name = posixpath.split(path)
    return posixpath.join(folder, name.replace(".local.", "*."))


def _covers(pattern: str, path: str) -> bool:
    return fnmatchcase(path, pattern) or path.startswith(f"{pattern}/")
