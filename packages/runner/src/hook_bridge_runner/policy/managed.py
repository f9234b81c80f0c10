"""Reads the administrator's registry, in which nothing that a user can write has a say."""

import os
from collections.abc import Iterator

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.policy import hook_rules, review
from hook_bridge_runner.policy.hooks import PolicyHooks
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.project import in_force, registry
from hook_bridge_runner.project.validation import validate
from hook_bridge_runner.system import folders, ownership

_REMEDY = "Tell the user to ask their administrator, whom `hook-bridge doctor --managed` will help."


def read() -> Policy:
    """Raises Refusal. No saved version stands in, and no pack is fetched."""
    root = folders.MANAGED
    name = f"the managed registry {os.path.join(root, registry.NAME)}"
    try:
        if (parsed := in_force.parse(root)) is None:
            raise Refusal(f"{name} is missing", _REMEDY)
        validate(parsed.values)
    except registry.InvalidRegistry as error:
        raise Refusal(f"{name} cannot be read: {error}", _REMEDY) from None
    policy = Policy(parsed.values, root)
    if cause := next(filter(None, map(ownership.weakness, files_of(policy))), None):
        raise Refusal(f"{name} is not to be trusted: {cause}", _REMEDY)
    return policy


def files_of(policy: Policy) -> Iterator[str]:
    """The registry and its hooks' files, each with the folder from which it may import."""
    yield from (policy.root, policy.path)
    yield from (each.cached.folder for each in policy.packs.all)
    for command, _ in review.declared_in(policy.own):
        # A Python file counts even while it is missing, since a user might then make it.
        named = filter(None, [PolicyHooks(policy).declared(command).python_file])
        for path in dict.fromkeys([*named, *hook_rules.files_of(command, policy.root)]):
            yield from (os.path.dirname(path), path)
