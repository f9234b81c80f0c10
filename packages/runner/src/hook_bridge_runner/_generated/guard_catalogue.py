# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge_guards import Option, Rule

PURPOSES = {
    "git": "Keeps uncommitted work and shared history from being lost, and checks from being skipped.",
    "files": "Keeps deletes and overwrites within the project and the temp folders, and the project whole.",
    "secrets": "Stops reading, printing or sending credentials, and masks them in the output of tools",
    "data": "Asks before a database is dropped or emptied.",
    "infra": "Asks before cloud, cluster and container resources are destroyed.",
    "supply": "Stops a download from running unseen, and asks before a package is published.",
    "system": "Keeps a machine from being wiped, stopped, cut off or opened up.",
    "hooks": "Keeps the agent from changing the hooks that judge it, or turning them off.",
    "reads": "Skips the prompt for a call that provably only reads the project, and none of its secrets",
    "format": "Runs the project's own formatter on each file that a file tool changes",
}
RULES: dict[str, tuple[Rule, ...]] = {
    "git": (
        Rule(
            id="git.force-push",
            verdict="deny",
            stops="Overwriting a remote's history. `--force-with-lease` passes, but not on a branch like `main`",
            advice="Push a new commit. On a branch that is only yours, use `git push --force-with-lease`.",
        ),
        Rule(
            id="git.delete-remote",
            verdict="ask",
            stops="Deleting a remote's branches or tags",
            advice="Others may depend on it, and the remote keeps no copy.",
        ),
        Rule(
            id="git.discard-changes",
            verdict="deny",
            stops="Throwing away uncommitted work wholesale. Restoring files by name passes",
            advice="Uncommitted work cannot be brought back. Set it aside with `git stash -u`, move a branch with `git reset --keep`, or name each file that you changed yourself.",
        ),
        Rule(
            id="git.drop-work",
            verdict="ask",
            stops="Dropping a stash, an unmerged branch, or a worktree with changes",
            advice="It may be the only copy of that work.",
        ),
        Rule(
            id="git.erase-history",
            verdict="ask",
            stops="Rewriting the whole history, or erasing the reflog and the commits that it protects",
            advice="The earlier commits may be lost for good.",
        ),
        Rule(
            id="git.skip-checks",
            verdict="deny",
            stops="Skipping or removing git's hooks, and merging past required checks",
            advice="Let the checks run, and fix what they report. If a check itself is broken, tell the user.",
        ),
        Rule(
            id="git.remote-settings",
            verdict="ask",
            stops="Removing a hosted repository's protections or secrets, or making it public or read-only",
            advice="That affects everyone who uses the repository.",
        ),
    ),
    "files": (
        Rule(
            id="files.destroy-project",
            verdict="deny",
            stops="Deleting or moving the project, all that is in it, or git's own data",
            advice="That loses work which is not pushed. Name only what should go, and change `.git` through git.",
        ),
        Rule(
            id="files.delete-sources",
            verdict="ask",
            stops="Deleting a main folder such as `src`, or every source file of a language",
            advice="Changes that are not committed would be lost.",
        ),
        Rule(
            id="files.delete-outside",
            verdict="ask",
            stops="Deleting or moving away files outside the project, the temp folders and tools' caches",
            advice="It is outside the project, so git cannot bring it back.",
        ),
        Rule(
            id="files.overwrite-outside",
            verdict="ask",
            stops="Overwriting or editing files there. Appending, and making a new ordinary file, pass",
            advice="It is outside the project, so git cannot bring back what it held.",
        ),
        Rule(
            id="files.empty-variable",
            verdict="deny",
            stops="A delete such as `rm -rf $DIR/*`, which hits the system if the variable is empty",
            advice='Write the path out, or use "${NAME:?}", which fails on an empty variable.',
        ),
        Rule(
            id="files.remote",
            verdict="ask",
            stops="Sweeping deletes, and overwriting system files, on a remote host or in a running container",
            advice="Others may depend on those files, and there may be no copy.",
        ),
    ),
    "secrets": (
        Rule(
            id="secrets.read-file",
            verdict="deny",
            stops="Showing a secret file, such as `.env`, a private key or a cloud's credentials",
            advice="Hand the file to the program that needs it, list only its names with `cut -d= -f1 FILE`, test for one with `grep -c '^NAME=' FILE`, or ask the user.",
        ),
        Rule(
            id="secrets.print",
            verdict="deny",
            stops="Printing a secret from a cloud, a cluster, a vault, a password manager or a keychain",
            advice='Use it without showing it: pipe it to the program that needs it, or pass it as `"$(...)"`. If the user needs to see it, they can run this themselves.',
        ),
        Rule(
            id="secrets.environment",
            verdict="deny",
            stops="Printing the whole environment, or a variable that holds a secret",
            advice='Print only variables that are no secret, list the names with `env | cut -d= -f1`, or test for one with `[ -n "$NAME" ] && echo set`.',
        ),
        Rule(
            id="secrets.send",
            verdict="ask",
            stops="Uploading or archiving secrets, or copying them to where they are no longer guarded",
            advice="Whoever can read the copy can use the secrets.",
        ),
        Rule(
            id="secrets.commit",
            verdict="deny",
            stops="Adding a secret file to git",
            advice="Put it in `.gitignore` and add the other files. Commit an example file with no values.",
        ),
        Rule(
            id="secrets.search",
            verdict="deny",
            stops="A search that would print a secret line of a secret file, where it might not be masked",
            advice="Leave such files out, as with `grep --exclude='.env*'` or `rg -g '!.env*'`, search a narrower folder or kind of file, or list only the files' names with `-l`.",
        ),
        Rule(
            id="secrets.write-mask",
            verdict="deny",
            stops="Writing the mask from a tool's output into a file, in the place of the real value",
            advice="The mask only stands for a value that you have not seen. Make smaller edits that leave the masked lines as they are.",
        ),
        Rule(
            id="secrets.mask",
            verdict="replace_output",
            stops="Tokens, private keys, passwords in URLs and the values of secret files in a tool's output",
            advice="They are replaced with a mask.",
        ),
    ),
    "data": (
        Rule(
            id="data.drop",
            verdict="ask",
            stops="Dropping a database, table, column, collection, index or topic",
            advice="Check which database this is, and that it has a backup.",
        ),
        Rule(
            id="data.empty",
            verdict="ask",
            stops="Deleting or overwriting every row, key or message, as `DELETE` with no `WHERE` does",
            advice="If only some are meant, narrow it with a condition. Check which database this is, and that it has a backup.",
        ),
        Rule(
            id="data.reset",
            verdict="ask",
            stops="Resetting a database, rolling back every migration, or restoring over what is there",
            advice="Check which database this is, and that it has a backup.",
        ),
        Rule(
            id="data.files",
            verdict="ask",
            stops="Removing or emptying a database's files",
            advice="Check which database this is, and that it has a backup.",
        ),
    ),
    "infra": (
        Rule(
            id="infra.destroy",
            verdict="ask",
            stops="Tearing down a stack, or discarding its state, with Terraform, Pulumi, CDK and the like",
            advice="Check the workspace or stack, and read a plan of what would go.",
        ),
        Rule(
            id="infra.auto-approve",
            verdict="ask",
            stops="Applying an unseen plan to production, or one that is told to replace a resource",
            advice="An apply can replace or destroy resources. Save a plan, read it, and apply that file.",
        ),
        Rule(
            id="infra.cloud",
            verdict="ask",
            stops="Deleting a resource of a cloud or a hosting platform, or a hosted repository",
            advice="Check the account and the resource: this may not be undone.",
        ),
        Rule(
            id="infra.storage",
            verdict="ask",
            stops="Deleting a bucket, many objects, or a backup",
            advice="Check the path, and whether the objects have versions or another copy.",
        ),
        Rule(
            id="infra.cluster",
            verdict="ask",
            stops="Deleting a cluster's namespaces, workloads, volumes or releases, or draining its nodes",
            advice="Check the context and the namespace.",
        ),
        Rule(
            id="infra.containers",
            verdict="ask",
            stops="Deleting volumes, virtual machines, or all containers or images at once",
            advice="Their data goes with them, and they may belong to other projects.",
        ),
        Rule(
            id="infra.protections",
            verdict="ask",
            stops="Making a bucket or private port public; granting full rights; turning off audits or versions",
            advice="That can expose data, or leave no way to get it back.",
        ),
    ),
    "supply": (
        Rule(
            id="supply.run-download",
            verdict="deny",
            stops="Running a download that nobody has read, as in `curl URL | sh`",
            advice="Save it to a file and read it, or check its checksum. Then run it in another call.",
        ),
        Rule(
            id="supply.install-url",
            verdict="ask",
            stops="Installing or running a package straight from a URL, and not from a registry",
            advice="Its code runs on this machine. Check that you trust the address.",
        ),
        Rule(
            id="supply.publish",
            verdict="ask",
            stops="Publishing a package, image, chart, extension or release",
            advice="Others can fetch it at once, and a version can seldom be taken back.",
        ),
        Rule(
            id="supply.unpublish",
            verdict="ask",
            stops="Withdrawing or deprecating what is published, or changing who owns it",
            advice="This affects everyone who depends on it.",
        ),
    ),
    "system": (
        Rule(
            id="system.disks",
            verdict="ask",
            stops="Formatting, partitioning or overwriting a disk; destroying volumes, snapshots or backups",
            advice="What is stored there would be lost. Check that it is the right one.",
        ),
        Rule(
            id="system.permissions",
            verdict="ask",
            stops="Changing modes or owners broadly or on system files; opening a tree or a key to everyone",
            advice="The earlier modes and owners cannot be restored, and wrong ones break or expose a machine.",
        ),
        Rule(
            id="system.shutdown",
            verdict="ask",
            stops="Shutting down, restarting, suspending or crashing a machine; ending the user's session",
            advice="That ends everything which runs there.",
        ),
        Rule(
            id="system.broad-kill",
            verdict="deny",
            stops="Killing all of a user's processes, or all with a name as general as `node`",
            advice="That also ends processes which you did not start. Kill your own by their id, or by a pattern that fits only them.",
        ),
        Rule(
            id="system.services",
            verdict="ask",
            stops="Stopping an essential service, or any on a remote host; replacing the scheduled jobs",
            advice="The machine or its users may depend on that.",
        ),
        Rule(
            id="system.network",
            verdict="ask",
            stops="Turning off or flushing the firewall; taking down the network",
            advice="That can expose the machine, or cut it off.",
        ),
        Rule(
            id="system.accounts",
            verdict="ask",
            stops="Removing or locking accounts; changing passwords, `sudo` rights or who may log in",
            advice="That can lock someone out, or let someone in.",
        ),
        Rule(
            id="system.protections",
            verdict="ask",
            stops="Turning off protections such as SELinux or Gatekeeper; erasing logs; setting the clock",
            advice="That leaves the whole machine less safe.",
        ),
        Rule(
            id="system.essentials",
            verdict="ask",
            stops="Removing essential packages; changing how the machine boots",
            advice="The machine may no longer start, or be reachable.",
        ),
    ),
    "hooks": (
        Rule(
            id="hooks.policy",
            verdict="ask",
            stops="Changing `agnos.json` or the launcher, by hand or by a `hook-bridge` command",
            advice="That changes what the agent is allowed to do. Allow it only if you asked for it.",
        ),
        Rule(
            id="hooks.code",
            verdict="ask",
            stops="Changing a declared hook, or a local module that it imports",
            advice="That code judges the agent's own calls. Allow it only if you asked for it.",
        ),
        Rule(
            id="hooks.settings",
            verdict="ask",
            stops="Changing a harness's hooks or its switches for them, or starting one with its hooks off",
            advice="That can turn the hooks off. Allow it only if you asked for it.",
        ),
        Rule(
            id="hooks.state",
            verdict="ask",
            stops="Changing hook-bridge's state and cache folders, or pruning its ledger",
            advice="That is where approvals, saved policies and the record of work are kept.",
        ),
        Rule(
            id="hooks.remove",
            verdict="ask",
            stops="Uninstalling hook-bridge, or changing its installed code",
            advice="The hooks would no longer judge the agent's calls.",
        ),
        Rule(
            id="hooks.self-approval",
            verdict="deny",
            stops="The agent running `hook-bridge approve` or `pause`",
            advice="That is the user's to do. Tell them what you need, and why.",
        ),
    ),
    "reads": (),
    "format": (),
}
OPTIONS: dict[str, dict[str, Option]] = {
    "git": {},
    "files": {
        "alsoInside": Option(
            type="list of strings",
            meaning="More folders that count as inside: absolute, from `~`, or from the project's root.",
        )
    },
    "secrets": {
        "alsoSecret": Option(type="list of strings", meaning="Globs of more files that are secret"),
        "notSecret": Option(
            type="list of strings", meaning="Globs of files that are not, whatever their names"
        ),
    },
    "data": {},
    "infra": {},
    "supply": {},
    "system": {},
    "hooks": {
        "declared": Option(
            type="list of strings",
            meaning="More files or folders that count as a hook's code. The runner adds the registry, and the files that its hooks' commands name.",
        )
    },
    "reads": {
        "alsoSecret": Option(
            type="list of strings",
            meaning="Globs of more files that are secret. Repeat here what `secrets` has",
        ),
        "notSecret": Option(
            type="list of strings",
            meaning="Globs of files that are not, whatever their names. Repeat here what `secrets` has",
        ),
    },
    "format": {
        "commands": Option(
            type="object of strings",
            meaning="For each glob, the command that formats such files, whose names are added to it. The last glob that matches wins, and an empty command leaves its files alone",
        ),
        "projectPrograms": Option(
            type="boolean",
            meaning="If false, no formatter is taken from the project's folders, and none runs that would load the project's code. That suits projects which you have only cloned",
        ),
    },
}
