"""Holds the changes that an install or an uninstall needs, and applies them in a safe order."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hook_bridge_registry.files import atomic
from hook_bridge_registry.files.atomic import Change
from hook_bridge_registry.files.scope import InstallScope
from hook_bridge_registry.installer.reconcile import Reconciliation
from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.model.findings import Problem
from hook_bridge_registry.model.grouping import group_remarks
from hook_bridge_registry.model.remarks import Remark


@dataclass
class Plan:
    """What an install or an uninstall changes, and what the user must be told."""

    scope: InstallScope
    changes: list[Change] = field(default_factory=list)
    """The changes to the files that a team shares, in a safe order."""
    local_changes: list[Change] = field(default_factory=list)
    """The changes to this clone's git-ignored files."""
    backups: list[Change] = field(default_factory=list)
    """The changes that save, outside the project, each user's entry that will be overwritten."""
    imported: list[Declaration] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    """`warnings`, each in its parts."""
    conflict_remarks: list[Remark] = field(default_factory=list)
    """`conflicts`, each in its parts."""
    faults: list[Problem] = field(default_factory=list)
    """What was written for the team, and cannot run on this machine."""
    next_steps: list[str] = field(default_factory=list)
    harnesses: dict[str, Reconciliation] = field(default_factory=dict, repr=False)
    hooks: list[Declaration] = field(default_factory=list, repr=False)
    pack_hooks: list[Declaration] = field(default_factory=list, repr=False)
    journal: Change | None = field(default=None, repr=False)
    """The receipt to keep while files are written, which lists both the old entries and the new."""
    leftover_folders: list[Path] = field(default_factory=list, repr=False)

    @property
    def warnings(self) -> list[str]:
        """The warnings, with one line for each hook on each harness."""
        return [str(each) for each in self.remarks]

    @property
    def grouped_warnings(self) -> list[str]:
        """`warnings`, with the lines joined that differ only in their hook or their harness."""
        return group_remarks(self.remarks)

    @property
    def conflicts(self) -> list[str]:
        """One line for each entry that was edited by hand, and so is left alone."""
        return [str(each) for each in self.conflict_remarks]

    @property
    def is_up_to_date(self) -> bool:
        """Whether the harnesses already have what the registry says."""
        aside = self.scope.receipt, self.scope.schema
        changes = [each for each in self.changes if each.path not in aside]
        return not changes and not self.conflicts

    def apply(self) -> None:
        """Write the changes, in an order that lets the next run complete a run that was killed."""
        receipt = self.scope.receipt
        steps = [*self.local_changes, *self.changes]
        if self.journal and not self.is_up_to_date:
            final = next((c.after for c in steps if c.path == receipt), self.journal.before)
            steps = [
                *(each for each in self.changes if each.path == self.scope.registry),
                self.journal,
                *(each for each in self.changes if each.path not in (receipt, self.scope.registry)),
                *self.local_changes,
                Change(receipt, self.journal.after, final),
            ]
        atomic.apply(atomic.effective([*self.backups, *steps]))
        for folder in self.leftover_folders:
            with suppress(OSError):
                folder.rmdir()
