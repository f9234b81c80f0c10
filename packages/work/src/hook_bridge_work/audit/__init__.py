"""Finds a project's entry points, and says which of them do not register their work.

    files -> python_entries, script_entries -> python_cover, shell_cover -> judging

Nothing of the project is run or imported.
"""

import gc
import os

from hook_bridge_runner.system.folders import find_project
from hook_bridge_work import settings
from hook_bridge_work.audit import python_entries, script_entries
from hook_bridge_work.audit.files import list_files
from hook_bridge_work.audit.judging import AuditFinding, Report, Row, judge
from hook_bridge_work.audit.project import Project
from hook_bridge_work.errors import WorkError

__all__ = ["AuditFinding", "Report", "Row", "audit"]


def audit(folder: str | os.PathLike[str] = ".") -> Report:
    """Audit the project that `folder` is in. Raises WorkError if its settings cannot be read."""
    try:
        root = find_project(os.fspath(folder))
    except FileNotFoundError:
        raise WorkError("the current folder no longer exists") from None
    chosen = settings.read(root)
    was_collecting = gc.isenabled()
    gc.disable()  # syntax trees are many objects and no garbage
    try:
        project = Project(root, list_files(root, chosen.not_audited))
        script_entries.find(project)
        python_entries.find(project, [each.match for each in chosen.entry_points])
        return judge(project, chosen.entry_points)
    finally:
        if was_collecting:
            gc.enable()
