"""Drive Kilo, a fork of OpenCode, against a scripted model. Needs no login."""

from functools import partial

from live.rig import opencode

PACKAGE = "@kilocode/cli"
SHELL_SIGN, DENY, PATCH_TOOL = opencode.SHELL_SIGN, opencode.DENY, opencode.PATCH_TOOL
DIALOGS, READY = opencode.DIALOGS, opencode.READY
_UNWANTED = ("DEFAULT_PLUGINS", "CODEBASE_INDEXING", "SESSION_INGEST", "PRESENCE", "FFF")

add_mcp_server = partial(opencode.add_mcp_server, program="kilo")
run = partial(
    opencode.run,
    program="kilo",
    KILO_NO_DAEMON="1",
    KILO_TELEMETRY_LEVEL="off",
    **{f"KILO_DISABLE_{each}": "1" for each in _UNWANTED},
)
