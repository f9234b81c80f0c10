"""The rules of the `git` guard."""

from hook_bridge_guards.guard import Rule

FORCE_PUSH = Rule(
    "git.force-push",
    "deny",
    "Overwriting a remote's history. `--force-with-lease` passes, but not on a branch like `main`",
    "Push a new commit. On a branch that is only yours, use `git push --force-with-lease`.",
)
DELETE_REMOTE = Rule(
    "git.delete-remote",
    "ask",
    "Deleting a remote's branches or tags",
    "Others may depend on it, and the remote keeps no copy.",
)
DISCARD_CHANGES = Rule(
    "git.discard-changes",
    "deny",
    "Throwing away uncommitted work wholesale. Restoring files by name passes",
    "Uncommitted work cannot be brought back. Set it aside with `git stash -u`, move a branch with"
    " `git reset --keep`, or name each file that you changed yourself.",
)
DROP_WORK = Rule(
    "git.drop-work",
    "ask",
    "Dropping a stash, an unmerged branch, or a worktree with changes",
    "It may be the only copy of that work.",
)
ERASE_HISTORY = Rule(
    "git.erase-history",
    "ask",
    "Rewriting the whole history, or erasing the reflog and the commits that it protects",
    "The earlier commits may be lost for good.",
)
SKIP_CHECKS = Rule(
    "git.skip-checks",
    "deny",
    "Skipping or removing git's hooks, and merging past required checks",
    "Let the checks run, and fix what they report. If a check itself is broken, tell the user.",
)
REMOTE_SETTINGS = Rule(
    "git.remote-settings",
    "ask",
    "Removing a hosted repository's protections or secrets, or making it public or read-only",
    "That affects everyone who uses the repository.",
)
RULES = (
    FORCE_PUSH,
    DELETE_REMOTE,
    DISCARD_CHANGES,
    DROP_WORK,
    ERASE_HISTORY,
    SKIP_CHECKS,
    REMOTE_SETTINGS,
)
