"""Defines the one error that this package raises."""


class RegistryError(Exception):
    """A fault that the user must mend. The message names the file, the place and the cause."""
