"""The SDK's one error."""


class BoundaryError(ValueError):
    """A Context or a Verdict that the Contract does not admit."""
