"""The rules of the `supply` guard."""

from hook_bridge_guards.guard import Rule

RUN_DOWNLOAD = Rule(
    "supply.run-download",
    "deny",
    "Running a download that nobody has read, as in `curl URL | sh`",
    "Save it to a file and read it, or check its checksum. Then run it in another call.",
)
INSTALL_URL = Rule(
    "supply.install-url",
    "ask",
    "Installing or running a package straight from a URL, and not from a registry",
    "Its code runs on this machine. Check that you trust the address.",
)
PUBLISH = Rule(
    "supply.publish",
    "ask",
    "Publishing a package, image, chart, extension or release",
    "Others can fetch it at once, and a version can seldom be taken back.",
)
UNPUBLISH = Rule(
    "supply.unpublish",
    "ask",
    "Withdrawing or deprecating what is published, or changing who owns it",
    "This affects everyone who depends on it.",
)
RULES = (RUN_DOWNLOAD, INSTALL_URL, PUBLISH, UNPUBLISH)
