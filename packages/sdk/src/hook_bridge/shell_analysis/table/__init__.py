"""All that we know of programs, as data. `forms.Form` explains the fields.

A form that reads must list each flag with which it writes or runs something. A form that reads
only with a flag must list each flag that takes a value, or `-e -n` would pass for a dry run.
"""

from hook_bridge.shell_analysis.forms import build
from hook_bridge.shell_analysis.table import (
    cmdlets,
    data,
    dotnet,
    dry_runs,
    file_use,
    files,
    infrastructure,
    languages,
    remote,
    shell,
    system,
    vcs,
    windows,
)

_EVERYWHERE = (shell, files, system, vcs, languages, infrastructure, data)
_ON_WINDOWS = (windows, cmdlets, dotnet)
TABLE = build(
    *(part.FORMS for part in (*_EVERYWHERE, *_ON_WINDOWS)),
    uses=file_use.USES | windows.USES | cmdlets.USES | dotnet.USES,
    remotes=remote.REMOTES,
    dry_runs=dry_runs.DRY_RUNS,
)
WINDOWS_ONLY = frozenset(
    name for part in _ON_WINDOWS for key in part.FORMS for name in key.split()[0].split("|")
) - set(windows.ALSO_ELSEWHERE)
"""Elsewhere, a program of such a name is another one."""
