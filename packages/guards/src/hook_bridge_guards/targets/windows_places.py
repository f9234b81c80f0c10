"""The places of Windows that `places` asks about. Letter case never counts in them."""

import re

from hook_bridge_guards.targets import paths

# `C:/tmp` is also where Git Bash's `/tmp` reads as being.
_TEMP = r"(?i)[a-z]:/(te?mp|windows/temp|users/[^/*]+/appdata/local/temp)(?=/|$)"
_SYSTEM = (
    r"(?i)[a-z]:/(windows|program files( \(x86\))?|programdata|recovery|boot|efi|inetpub"
    r"|system volume information|\$recycle\.bin)(/|$)|[a-z]:/(users)?$|//\./"
)
_CACHE = (
    r"(?i)[a-z]:/users/[^/*]+/(appdata/(local(low)?|roaming)/("
    r"([^/*]+/){0,4}([\w.]+[- ]|componentmodel|gpu)?caches?(ddata)?|pnpm/store|go-build|node-gyp"
    r"|ms-playwright|crashdumps|nuget/scratch|microsoft/typescript|yarn/berry"
    r")|scoop/cache)(/|$)"
)
_INSTALLED = r"(?i)/appdata/roaming/(npm|nvm)/|^[a-z]:/program files"


def temp_folder_of(path: str) -> str | None:
    given = paths.windows_folder("TEMP")
    is_its_own = len(given) > 3 and not f"{paths.home()}/".lower().startswith(f"{given.lower()}/")
    if is_its_own and f"{path.lower()}/".startswith(f"{given.lower()}/"):
        return path[: len(given)]
    return found[0] if (found := re.match(_TEMP, path)) else None


def is_system(path: str) -> bool:
    return bool(re.match(_SYSTEM, path))


def is_cache(path: str) -> bool:
    return bool(re.match(_CACHE, path)) and "/hook-bridge" not in path.lower()


def is_installed(path: str) -> bool:
    """Whether a `node_modules` here holds programs, and not one project's packages."""
    return bool(re.search(_INSTALLED, path))
