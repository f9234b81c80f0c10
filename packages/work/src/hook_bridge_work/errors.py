"""The errors of this package."""


class WorkError(Exception):
    """Something went wrong with the ledger or its settings. The text names the cause."""


class LedgerLocked(WorkError):
    """Another program holds the ledger's database."""


class LedgerDamaged(WorkError):
    """The ledger's file is corrupt, or is no database."""


class BatchRefused(WorkError):
    """An OTLP receiver objects to what a batch holds, so sending the same again is of no use."""


class LedgerOutdated(WorkError):
    """The ledger is of an earlier format, and the caller has no time to upgrade it."""
