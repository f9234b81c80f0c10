"""Whether two parties speak the same Contract."""

from hook_bridge._generated.version import CONTRACT_VERSION
from hook_bridge.errors import BoundaryError


def require_contract(version: object, speaker: str) -> None:
    """Refuse a sibling package or a wire message of another major version."""
    if str(version).partition(".")[0] != CONTRACT_VERSION.partition(".")[0]:
        raise BoundaryError(
            f"{speaker} speaks Contract {version!s:.40}, but hook-bridge-sdk speaks "
            f"{CONTRACT_VERSION}. Install one version of all hook-bridge packages."
        )
