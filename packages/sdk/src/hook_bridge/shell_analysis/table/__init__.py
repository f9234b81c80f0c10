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

_PARTS = (shell, files, system, vcs, languages, infrastructure, data, windows, cmdlets, dotnet)
TABLE = build(
    *(part.FORMS for part in _PARTS),
    uses=file_use.USES | windows.USES | cmdlets.USES | dotnet.USES,
    remotes=remote.REMOTES,
    dry_runs=dry_runs.DRY_RUNS,
)
