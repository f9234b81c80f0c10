"""An endpoint's URL, any part of which but the host may hold a credential."""

from hashlib import sha256
from urllib.parse import urlsplit

from hook_bridge_work.errors import WorkError


class Endpoint:
    def __init__(self, url: str) -> None:
        """A URL with no path gets OTLP's usual one."""
        try:
            parts = urlsplit(url)
            # An @ further on is of a password with a bare /, ? or #, half of which is the "host".
            is_sound = url.count("@") == parts.netloc.count("@") and parts.port != 0
        except ValueError:
            is_sound = False
        if not (is_sound and parts.scheme in ("http", "https") and parts.hostname):
            example = "such as http://localhost:4318, with any special character %-encoded"
            raise WorkError(f"the endpoint must be an http or https URL, {example}")
        path = parts.path if parts.path.strip("/") else "/v1/traces"
        self.url = parts._replace(path=path).geturl()
        self.shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"
        """The part of the URL that may be printed."""
        # A user, a path or a query may pick the tenant. A new password is the same endpoint.
        identity = ascii([self.shown, parts.username, path, parts.query])
        self.digest = sha256(identity.encode()).hexdigest()[:16]
        """A digest of the URL, which is all that may be stored."""
