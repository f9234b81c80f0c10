"""The forms of `git` itself that lose work or history."""

import re

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.patterns import Pattern
from hook_bridge_guards.git import rules
from hook_bridge_guards.guard import Rule
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk, paths, places
from hook_bridge_guards.targets.checkouts import checkout_of
from hook_bridge_guards.targets.names import looks_like_build_output

_SHARED_BRANCH = Regex(
    r"(refs/heads/)?(main|master|trunk|default|dev|develop(ment)?|next|stable|stag(e|ing)"
    r"|prod(uction)?|releases?([/-].*)?|v?\d+(\.(\d+|x))+)|.*\*.*|refs/tags/.*"
)
_FILE_NAME = Regex(r".+\.\w+|[A-Z]\w*file|[A-Z_]+|\.\w*(ignore|rc|config|attributes|env)")
_THROWAWAY_BRANCH = Regex(r"(te?mp|scratch|throwaway|spike|old|wip|test)([/_-].*|\d*)")
_PLAIN_BRANCH = Regex(r"\w[\w./+-]*")
_REMOVES_EACH = (
    r"(?i)^\{ *(remove-item|rm|ri|del|git (checkout|restore)) (?!.*-(whatif|staged|ours|theirs))"
)
_AT_ONCE = ("now", "all", "0")


def _refspecs(command: Command) -> tuple[str, ...]:
    return command.operands[1 if command.has_flag("--repo") else 2 :]


def _has_forcing_refspec(run: Run) -> bool:
    settings = run.command.flag_values("-c")
    return any(each.startswith("+") for each in _refspecs(run.command)) or any(
        re.fullmatch(r"remote\..+\.(push=\+.*|mirror(=true)?)", each) for each in settings
    )


def _pushes_a_shared_branch(run: Run) -> bool:
    if run.command.has_flag("--all", "--branches", "--tags"):
        return True
    branches = [each.rpartition(":")[2] for each in _refspecs(run.command)] or ["HEAD"]
    is_current = any(each in ("HEAD", "@") or each.startswith("$(git") for each in branches)
    folder = None if run.is_remote else run.command.folder
    if is_current and folder and (checkout := checkout_of(folder)):
        branches.append(checkout.branch)
    return any(map(_SHARED_BRANCH.fullmatch, branches))


def _has_deleting_refspec(run: Run) -> bool:
    return any(re.match(r"\+?:.", each) for each in _refspecs(run.command))


def _is_many_files(pathspec: str, run: Run) -> bool:
    """Whether a pathspec stands for a folder or a set of files, and those are not build output."""
    if pathspec.startswith(("$(", "`", ":")):
        return True
    pathspec = pathspec.replace("\\", "/") if paths.on_windows() else pathspec
    if looks_like_build_output(pathspec.rstrip("/")) or re.fullmatch(r"\$\{?\w+\}?", pathspec):
        return False
    path = places.path_of(pathspec, run.command)
    if run.command.folder and not run.is_remote and disk.exists(path):
        return disk.is_folder(path)
    return "*" in pathspec or not _FILE_NAME.fullmatch(paths.name_of(pathspec))


def _names_many_files(run: Run) -> bool:
    command = run.command
    pathspecs = command.operands[1:]
    is_fed = not pathspecs and not command.is_literal  # by xargs
    is_listed = command.has_flag("--pathspec-from-file")
    return is_fed or is_listed or any(_is_many_files(each, run) for each in pathspecs)


def _restores_many_files(run: Run) -> bool:
    command = run.command
    only_unstages = command.has_flag("-S", "--staged") and not command.has_flag("-W", "--worktree")
    return not only_unstages and _names_many_files(run)


def _checks_out_many_files(run: Run) -> bool:
    command = run.command
    if "--" in command.args:
        pathspecs = command.args[command.args.index("--") + 1 :]
        if not pathspecs:
            return not command.is_literal and len(command.operands) == 1
    else:
        first, pathspecs = "".join(command.operands[1:2]), command.operands[2:]
        # No branch can have such a name.
        if re.search(r"^[.:]|/$|\\|\*|^\$\(git (diff|ls-files|status)", first):
            pathspecs += (first,)
        elif first and command.folder and not run.is_remote:
            return _is_only_a_folder(first, command.folder) or any(
                _is_many_files(each, run) for each in pathspecs
            )
    is_listed = command.has_flag("--pathspec-from-file")
    return is_listed or any(_is_many_files(each, run) for each in pathspecs)


def _is_only_a_folder(name: str, folder: str) -> bool:
    """Whether `git checkout NAME` means a folder, as it does when no branch has the name."""
    if looks_like_build_output(name) or not disk.is_folder(paths.located(name, folder)):
        return False
    checkout = checkout_of(folder)
    return checkout is not None and not checkout.has_branch(name)


def _cleans_broadly(run: Run) -> bool:
    command = run.command
    is_forced = command.has_flag("-f", "--force") or any(
        each.lower().startswith("clean.requireforce=") for each in command.flag_values("-c")
    )
    return is_forced and (len(command.operands) == 1 or _names_many_files(run))


def _force_deletes_a_branch(run: Run) -> bool:
    command = run.command
    deletes, forces = command.has_flag("-d", "--delete"), command.has_flag("-f", "--force")
    if not (command.has_flag("-D") or (deletes and forces)):
        return False
    names = command.operands[1:]
    lasting = [each for each in names if not _THROWAWAY_BRANCH.fullmatch(each)]
    if not names or not lasting:
        return not names
    is_plain = command.is_literal and all(_PLAIN_BRANCH.fullmatch(each) for each in names)
    is_here = not run.is_remote and not command.has_flag("--git-dir") and not command.env
    checkout = checkout_of(command.folder) if is_plain and is_here and command.folder else None
    if checkout is None or (tips := checkout.tips()) is None:
        return True
    going = {f"refs/heads/{each}".casefold() for each in names}  # macOS ignores case
    lost = {f"refs/heads/{each}".casefold() for each in lasting}
    kept = {tip for ref, tip in tips.items() if ref.casefold() not in going}
    return any(ref.casefold() in lost and tip not in kept for ref, tip in tips.items())


def _rewinds_a_shared_branch(run: Run) -> bool:
    """As `git branch -f main HEAD~5` does. Catching up with its remote is routine."""
    words = [each for each in run.command.args if each[:1] != "-"]
    name, start = ["", "", *words][-2:]
    return bool(_SHARED_BRANCH.fullmatch(name) and re.search(r"[~^]|^[\da-f]{7,40}$", start))


def _deletes_what_git_lists(run: Run) -> bool:
    """As `git status -s | cut -c4- | xargs rm` does. A search among those files narrows it."""
    source = run.command.piped_from
    if run.command.program == "foreach-object" and not re.search(
        _REMOVES_EACH, "".join(run.command.args)
    ):
        return False
    for _ in range(3):
        if source is not None and source.program in ("cut", "awk", "sed", "tr", "sort"):
            source = source.piped_from
    if source is None or source.program != "git" or len(source.operands) != 1:
        return False
    is_untracked = source.runs("git", "ls-files") and source.has_flag("-o", "--others", "-m")
    return is_untracked or source.operands[0] in ("status", "diff")


def _removes_a_lasting_worktree(run: Run) -> bool:
    named = run.command.paths
    return not named or not all(map(places.is_temporary, named))


def _prunes_at_once(run: Run) -> bool:
    command = run.command
    settings = [each.lower().partition("=") for each in command.flag_values("-c")]
    expiries = [value for key, _, value in settings if key.startswith("gc.") and "expire" in key]
    return any(each in _AT_ONCE for each in (*command.flag_values("--prune"), *expiries))


def _deletes_a_branch_ref(run: Run) -> bool:
    return not "".join(run.command.operands[1:2]).startswith(("refs/remotes/", "refs/original/"))


def _is_told_to_delete_branches(run: Run) -> bool:
    source = run.command.piped_from
    text = " ".join(source.args) if source else ""
    return "delete " in text and "refs/heads" in text


def _reverses_all_changes(run: Run) -> bool:
    source = run.command.piped_from
    return source is not None and source.operands in (("diff",), ("diff", "HEAD"))


PATTERNS: dict[Rule, list[Pattern | str]] = {
    rules.FORCE_PUSH: [
        Pattern("git push|send-pack", flags="-f --force --mirror"),
        Pattern(
            "git push",
            when=_has_forcing_refspec,
            finding="This forces a push, by a refspec with `+`.",
        ),
        Pattern(
            "git push",
            flags="--force-with-lease",
            when=_pushes_a_shared_branch,
            finding="This force-pushes to a branch that others share.",
        ),
    ],
    rules.DELETE_REMOTE: [
        Pattern("git push", flags="-d --delete --prune"),
        Pattern(
            "git push",
            when=_has_deleting_refspec,
            finding="This deletes a remote's branch or tag, by a refspec with no source.",
        ),
    ],
    rules.DISCARD_CHANGES: [
        Pattern("git reset", flags="--hard"),
        Pattern("git checkout|switch", flags="-f --force --discard-changes"),
        Pattern(
            "git checkout",
            unless="-p --patch -b -B --orphan --ours --theirs -m --merge --conflict -t --track",
            when=_checks_out_many_files,
            finding="This runs `git checkout` over a whole folder or set of files.",
        ),
        Pattern(
            "git restore",
            unless="-p --patch --ours --theirs -m --merge --conflict",
            when=_restores_many_files,
            finding="This runs `git restore` over a whole folder or set of files.",
        ),
        Pattern(
            "git clean",
            unless="-i --interactive",
            when=_cleans_broadly,
            finding="This runs `git clean`, which deletes untracked files.",
        ),
        Pattern("git rm", flags="-f --force", unless="--cached", when=_names_many_files),
        Pattern(
            "rm|remove-item|foreach-object",
            when=_deletes_what_git_lists,
            finding="This throws away every file that git lists as changed or untracked.",
        ),
        Pattern("git read-tree", flags="--reset", when=lambda run: run.command.has_flag("-u")),
        Pattern("git checkout-index", flags="-f --force", unless="--prefix"),
        Pattern("git submodule deinit|update", flags="-f --force"),
        Pattern("git apply", flags="-R --reverse", unless="--check", when=_reverses_all_changes),
        Pattern("patch", flags="-R --reverse", when=_reverses_all_changes),
    ],
    rules.DROP_WORK: [
        "git stash drop|clear",
        Pattern(
            "git branch",
            unless="-r --remotes",
            when=_force_deletes_a_branch,
            finding="This deletes a branch even if it is not merged.",
        ),
        Pattern("git branch", flags="-f --force", when=_rewinds_a_shared_branch),
        Pattern("git checkout|switch", flags="-B -C --force-create", when=_rewinds_a_shared_branch),
        Pattern("git update-ref", when=_rewinds_a_shared_branch),
        Pattern("git update-ref", flags="--stdin", when=_is_told_to_delete_branches),
        Pattern("git update-ref", flags="-d", when=_deletes_a_branch_ref),
        Pattern("git worktree remove", flags="-f --force", when=_removes_a_lasting_worktree),
    ],
    rules.ERASE_HISTORY: [
        "git filter-branch",
        Pattern("git filter-repo", unless="--analyze --version"),
        Pattern("git-filter-repo|bfg", unless="--analyze --version"),
        Pattern(
            "java",
            when=lambda run: any(re.search(r"\bbfg[\d.-]*jar$", each) for each in run.command.args),
            finding="This runs BFG, which rewrites the history.",
        ),
        Pattern("git lfs migrate import|export", unless="--no-rewrite"),
        Pattern("git lfs prune", flags="-f --force"),
        "git reflog expire|delete|drop",
        Pattern("git gc", when=_prunes_at_once, finding="This prunes every lost commit at once."),
        Pattern("git repack", flags="--unpack-unreachable"),
        "git prune",
    ],
}
