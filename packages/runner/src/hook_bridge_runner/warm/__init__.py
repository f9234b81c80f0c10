"""The warm server, which imports everything once and forks a handler for each event.

Windows has runners that wait in its place: see the folder `windows`.
"""


def idle_seconds(setting: str) -> int:
    """How long to wait for an event, given the value of HOOK_BRIDGE_IDLE_SECONDS."""
    return int(setting) if setting.isdecimal() else 30 * 60
