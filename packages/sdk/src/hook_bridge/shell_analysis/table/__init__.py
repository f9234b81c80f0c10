"""All that we know of programs, as data. `forms.Form` explains the fields.

A form that reads must list each flag with which it writes or runs something. A form that reads
only with a flag must list each flag that takes a value, or `-e -n` would pass for a dry run.
"""

from hook_bridge.shell_analysis.forms import build
from hook_bridge.shell_analysis.table import (
    data,
    dry_runs,
    file_use,
    files,
    infrastructure,
    languages,
    remote,
    shell,
    system,
    vcs,
)

_PARTS = (shell, files, system, vcs, languages, infrastructure, data)
TABLE = build(
    *(part.FORMS for part in _PARTS),
    uses=file_use.USES,
    remotes=remote.REMOTES,
    dry_runs=dry_runs.DRY_RUNS,
)
