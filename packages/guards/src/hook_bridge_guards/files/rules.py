"""The rules of the `files` guard."""

from hook_bridge_guards.guard import Rule

DESTROY_PROJECT = Rule(
    "files.destroy-project",
    "deny",
    "Deleting or moving the project, all that is in it, or git's own data",
    "That loses work which is not pushed. Name only what should go, and change `.git` through git.",
)
DELETE_SOURCES = Rule(
    "files.delete-sources",
    "ask",
    "Deleting a main folder such as `src`, or every source file of a language",
    "Changes that are not committed would be lost.",
)
DELETE_OUTSIDE = Rule(
    "files.delete-outside",
    "ask",
    "Deleting or moving away files outside the project, the temp folders and tools' caches",
    "It is outside the project, so git cannot bring it back.",
)
OVERWRITE_OUTSIDE = Rule(
    "files.overwrite-outside",
    "ask",
    "Overwriting or editing files there. Appending, and making a new ordinary file, pass",
    "It is outside the project, so git cannot bring back what it held.",
)
EMPTY_VARIABLE = Rule(
    "files.empty-variable",
    "deny",
    "A delete such as `rm -rf $DIR/*`, which hits the system if the variable is empty",
    'Write the path out, or use "${NAME:?}", which fails on an empty variable.',
)
REMOTE = Rule(
    "files.remote",
    "ask",
    "Sweeping deletes, and overwriting system files, on a remote host or in a running container",
    "Others may depend on those files, and there may be no copy.",
)
RULES = (DESTROY_PROJECT, DELETE_SOURCES, DELETE_OUTSIDE, OVERWRITE_OUTSIDE, EMPTY_VARIABLE, REMOTE)
