"""The SDK's one error."""


class BoundaryError(ValueError):
    """Raised for a Context or a Verdict that is not valid under the Contract."""
