"""Version control, and the clients of its hosts."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    CHECK,
    NETWORK,
    READ,
    UNKNOWN,
    VCS,
    WRITE,
    Form,
)

_SHOWS = Form(
    READ,
    embeds=True,
    files="--output",
    values="-n -S -G -L --grep --author --since --until --after --before",
    attached="--format --pretty -U",
    when={"--output": WRITE},
    hides="--ext-diff",
)
_LIST_FILTERS = "--contains --no-contains --merged --no-merged --points-at"
_WRITES = Form(VCS, text=ALL)

FORMS: dict[str, Form | Work] = {
    "git": Form(
        style="gnu",
        own_flags=True,
        quirk="git",
        folder="-C",
        values="-c --namespace --config-env",
        files="--git-dir --work-tree",
        switches="-P --no-pager -p --paginate --bare --no-optional-locks --literal-pathspecs"
        " --no-replace-objects",
        hides="--exec-path --config-env",
    ),
    "git status|ls-files|ls-tree|rev-parse|merge-base|describe|name-rev|show-ref|show-branch|cherry"
    "|check-ignore|check-attr|count-objects|var|version|for-each-ref|check-ref-format": READ,
    "git cat-file": Form(READ, embeds=True),
    "git log|show|diff|whatchanged|shortlog|rev-list|blame|annotate|range-diff|diff-tree"
    "|diff-index|diff-files": _SHOWS,
    "git reflog": _SHOWS,
    "git reflog expire|delete|drop|write": _WRITES,
    "git grep": Form(
        READ,
        text=1,
        text_unless="-e -f",
        values="-e -A -B -C",
        files="-f",
        hides="-O --open-files-in-pager",
    ),
    "git fsck": Form(READ, when={"--lost-found": VCS}),
    "git hash-object": Form(READ, when={"-w": VCS}),
    "git symbolic-ref": Form(READ, text=ALL, beyond=(1, VCS), when={"-d --delete": VCS}),
    "git branch": Form(
        READ,
        text=ALL,
        beyond=(0, VCS),
        values=f"--sort --format -u --set-upstream-to {_LIST_FILTERS}",
        when={
            "-d -D -m -M -c -C -f -u --delete --move --copy --force --set-upstream-to "
            "--unset-upstream --edit-description": VCS,
            f"-l --list {_LIST_FILTERS}": READ,
        },
    ),
    "git tag": Form(
        READ,
        text=ALL,
        beyond=(0, VCS),
        values=f"--sort --format -m --message -u {_LIST_FILTERS}",
        files="-F --file",
        attached="-n",
        when={
            "-d -a -s -f -m -F -u --delete --annotate --sign --force --message --file": VCS,
            f"-l --list -n {_LIST_FILTERS}": READ,
        },
    ),
    "git config": Form(
        READ,
        text=ALL,
        beyond=(1, VCS),
        files="-f --file",
        values="--type -t --default --blob --comment --value --url",
        switches="--global --local --system --worktree",
        when={
            "--add --unset --unset-all --replace-all --rename-section --remove-section -e"
            " --edit": VCS,
            "--get --get-all --get-regexp -l --list": READ,
        },
    ),
    "git config get|list": Form(READ, text=ALL),
    "git config set|unset|edit|rename-section|remove-section": _WRITES,
    "git remote|submodule|notes": Form(READ, text=ALL, beyond=(0, VCS)),
    "git remote get-url": Form(READ, text=ALL),
    "git remote show": Form(READ, text=ALL, beyond=(0, NETWORK), when={"-n": READ}),
    "git submodule status|summary": READ,
    # The line is listed, but stays in doubt: it runs in folders that the text does not name.
    "git submodule foreach": Form(starts="line", switches="--recursive -q --quiet", hides_if="."),
    "git notes list|show": READ,
    "git stash": Form(VCS, values="-m --message"),
    "git stash list|show": _SHOWS,
    "git worktree|bisect|sparse-checkout|lfs": VCS,
    "git worktree|sparse-checkout list": READ,
    "git lfs ls-files|status": READ,
    "git bisect log": READ,
    "git bisect run": Form(VCS, starts="hidden"),
    "git filter-branch|difftool|mergetool|for-each-repo": Form(VCS, starts="hidden"),
    "git clean": Form(VCS, values="-e --exclude", switches="--force", when={"-n --dry-run": READ}),
    "git add|rm|mv": Form(
        VCS,
        files="--pathspec-from-file",
        values="--chmod",
        switches="--force",
        when={"-e --edit -i --interactive -p --patch": VCS, "-n --dry-run": READ},
    ),
    "git apply": Form(
        VCS,
        values="-p -C --exclude --include --directory --whitespace",
        when={
            "--apply -3 --3way --build-fake-ancestor": VCS,
            "--check": CHECK,
            "--stat --numstat --summary": READ,
        },
    ),
    "git commit": Form(
        VCS,
        values="-m --message -C -c --author --date --fixup --trailer",
        files="-F --file",
        attached="-S -u",
        switches="--amend --no-verify --all",
    ),
    "git push": Form(
        VCS,
        text=ALL,
        values="-o --push-option --repo",
        hides="--receive-pack --exec",
        switches="--force --force-with-lease --force-if-includes --mirror --delete --no-verify"
        " --dry-run",
    ),
    "git reset": Form(VCS, switches="--hard --soft --mixed --merge --keep"),
    "git rebase": Form(VCS, text=ALL, values="--onto -s -X -x --exec", hides="-x --exec"),
    "git checkout|restore": Form(
        VCS, values="-b -B -s --source", switches="--force --staged --worktree"
    ),
    "git merge|cherry-pick|revert": Form(VCS, text=ALL, values="-m --message -c -s -X"),
    "git switch": Form(
        VCS, text=ALL, values="-c -C --create --force-create", switches="--force --discard-changes"
    ),
    "git fetch|pull": Form(VCS, text=ALL, hides="--upload-pack"),
    "git clone": Form(
        VCS, values="-b --branch --depth -o", hides="-u --upload-pack -c --config --template"
    ),
    "git init|am|gc|prune|repack|update-ref|update-index|replace|subtree|filter-repo"
    "|maintenance": VCS,
    "git format-patch|bundle": WRITE,
    "git archive": Form(WRITE, files="-o --output", hides="--exec"),
    "git ls-remote": Form(NETWORK, text=ALL, hides="--upload-pack --exec"),
    "gh|glab": Form(
        NETWORK,
        text=ALL,
        values="-R --repo -t --title -b --body -q --jq",
        files="-F --body-file --input",
        embeds=True,
    ),
    "gh|glab pr|mr checkout|merge": _WRITES,
    "gh|glab repo clone|sync": _WRITES,
    "repo forall": Form(starts="command", skip=ALL, script="-c --command", hides_if="."),
    "hg|svn|jj": VCS,
    "hg|svn status|st|diff|log|info|blame|cat": Form(
        READ,
        quirk="remote",
        hides="--config --diff-cmd --config-option",
        when={"-o --output": WRITE},
        style="gnu",
    ),
    "svn log|blame": NETWORK,
    "svn status|st": Form(READ, when={"-u --show-updates": NETWORK}, hides="--config-option"),
    "jj log|status|st|diff|show": Form(  # without this flag, it commits the working copy first
        VCS,
        values="-r -T",
        when={"--ignore-working-copy": READ},
        hides="--config --config-toml --config-file --tool",
    ),
    "git verify-commit|verify-tag|verify-pack|patch-id|show-index|check-mailmap|stripspace": READ,
    "git help": Form(READ, text=ALL, when={"-w --web": UNKNOWN}),
    "git merge-tree|commit-tree|write-tree|read-tree|mktag|pack-refs|rerere|checkout-index": VCS,
    "git bundle verify|list-heads": READ,
    "git lfs env|version": READ,
    "gh version|help": READ,
    "gh config|alias get|list": Form(READ, text=ALL),
}
