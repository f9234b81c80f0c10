"""The ways in which a pack can be unusable."""


class PackError(Exception):
    """A pack cannot be used. The text follows the pack's name, as in "has no agnos.json"."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        """`remedy` is a sentence for the user, in which `{user}` stands for a command's flag."""
        super().__init__(cause)
        self.cause, self.remedy = cause, remedy


class Damaged(PackError):
    """The cache no longer holds what was fetched."""

    def __init__(self, what: str) -> None:
        remedy = "`hook-bridge install{user}` fetches the pinned commit again."
        super().__init__(f"is damaged in the cache: {what}", remedy)
