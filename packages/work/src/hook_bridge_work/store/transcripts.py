"""Reads from a harness's transcript how a call ended, where no event tells."""


def path_for(harness: str, transcript: str | None, agent: str | None) -> str | None:
    return None
