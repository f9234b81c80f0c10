"""The registry's one error."""


class RegistryError(Exception):
    """Something that the user must mend. Its text names the file, the place and the cause."""
