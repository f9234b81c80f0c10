"""Checks that a package or a message uses the same major version of the Contract as the SDK."""

from hook_bridge._generated.version import CONTRACT_VERSION
from hook_bridge.errors import BoundaryError


def require_contract(version: object, speaker: str) -> None:
    """Raise BoundaryError if `version` has another major version. `speaker` names its source."""
    if str(version).partition(".")[0] != CONTRACT_VERSION.partition(".")[0]:
        raise BoundaryError(
            f"{speaker} speaks Contract {version!s:.40}, but hook-bridge-sdk speaks "
            f"{CONTRACT_VERSION}. Install one version of all hook-bridge packages."
        )
