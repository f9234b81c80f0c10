"""The check by which some commands refuse to work for an agent."""

from hook_bridge_cli.terminal import Failure
from hook_bridge_registry.harnesses.agent_shell import agent_mark


def refuse_agents(command: str) -> None:
    if mark := agent_mark():
        raise Failure(
            f"`hook-bridge {command}` is for a person, and {mark} marks this as an agent's shell. "
            "Run it in a terminal of your own."
        )
