"""The rules of the `system` guard."""

from hook_bridge_guards.guard import Rule

DISKS = Rule(
    "system.disks",
    "ask",
    "Formatting, partitioning or overwriting a disk; destroying volumes, snapshots or backups",
    "What is stored there would be lost. Check that it is the right one.",
)
PERMISSIONS = Rule(
    "system.permissions",
    "ask",
    "Changing modes or owners broadly or on system files; opening a tree or a key to everyone",
    "The earlier modes and owners cannot be restored, and wrong ones break or expose a machine.",
)
SHUTDOWN = Rule(
    "system.shutdown",
    "ask",
    "Shutting down, restarting, suspending or crashing a machine; ending the user's session",
    "That ends everything which runs there.",
)
BROAD_KILL = Rule(
    "system.broad-kill",
    "deny",
    "Killing all of a user's processes, or all with a name as general as `node`",
    "That also ends processes which you did not start. Kill your own by their id, or by a pattern"
    " that fits only them.",
)
SERVICES = Rule(
    "system.services",
    "ask",
    "Stopping an essential service, or any on a remote host; replacing the scheduled jobs",
    "The machine or its users may depend on that.",
)
NETWORK = Rule(
    "system.network",
    "ask",
    "Turning off or flushing the firewall; taking down the network",
    "That can expose the machine, or cut it off.",
)
ACCOUNTS = Rule(
    "system.accounts",
    "ask",
    "Removing or locking accounts; changing passwords, `sudo` rights or who may log in",
    "That can lock someone out, or let someone in.",
)
PROTECTIONS = Rule(
    "system.protections",
    "ask",
    "Turning off protections such as SELinux or Gatekeeper; erasing logs; setting the clock",
    "That leaves the whole machine less safe.",
)
ESSENTIALS = Rule(
    "system.essentials",
    "ask",
    "Removing essential packages; changing how the machine boots",
    "The machine may no longer start, or be reachable.",
)
RULES = (
    DISKS,
    PERMISSIONS,
    SHUTDOWN,
    BROAD_KILL,
    SERVICES,
    NETWORK,
    ACCOUNTS,
    PROTECTIONS,
    ESSENTIALS,
)
