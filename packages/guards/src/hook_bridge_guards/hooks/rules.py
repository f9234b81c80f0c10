"""The rules of the `hooks` guard."""

from hook_bridge_guards.guard import Rule

POLICY = Rule(
    "hooks.policy",
    "ask",
    "Changing `agnos.json` or the launcher, by hand or by a `hook-bridge` command",
    "That changes what the agent is allowed to do. Allow it only if you asked for it.",
)
CODE = Rule(
    "hooks.code",
    "ask",
    "Changing a declared hook, or a local module that it imports",
    "That code judges the agent's own calls. Allow it only if you asked for it.",
)
SETTINGS = Rule(
    "hooks.settings",
    "ask",
    "Changing a harness's hooks or its switches for them, or starting one with its hooks off",
    "That can turn the hooks off. Allow it only if you asked for it.",
)
STATE = Rule(
    "hooks.state",
    "ask",
    "Changing hook-bridge's state and cache folders, or pruning its ledger",
    "That is where approvals, saved policies and the record of work are kept.",
)
REMOVE = Rule(
    "hooks.remove",
    "ask",
    "Uninstalling hook-bridge, or changing its installed code",
    "The hooks would no longer judge the agent's calls.",
)
SELF_APPROVAL = Rule(
    "hooks.self-approval",
    "deny",
    "The agent running `hook-bridge approve` or `pause`",
    "That is the user's to do. Tell them what you need, and why.",
)
RULES = (POLICY, CODE, SETTINGS, STATE, REMOVE, SELF_APPROVAL)
