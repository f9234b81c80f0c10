"""The one error of this package."""


class WorkError(Exception):
    """Its text names the cause, for a person."""
