"""The clients of git's hosts, and other version control tools, where they do git's harms."""

import re

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import Condition
from hook_bridge_guards.calls.patterns import Pattern
from hook_bridge_guards.git import rules
from hook_bridge_guards.guard import Rule
from hook_bridge_guards.regex import Regex

_HOST = Regex(r"api\.github\.com/|/api/v[134]/(repos|projects)/|api\.bitbucket\.org/")
_PROTECTION = r"/(protection|protected_branches|protected_tags|rulesets|branch-restrictions)\b"
_REF = r"/(git/refs|repository/(branches|tags)|refs/(branches|tags)|releases)/(?!assets)"


def _calls_api(methods: str, path: str, field: str = "") -> Condition:
    """A test for a request to a git host. `path` and `field` are patterns that it must hold."""
    wanted = [Regex(path), Regex(field)]

    def test(run: Run) -> bool:
        command, text = run.command, " ".join(run.command.args)
        method = re.search(r"(?:^| )(?:-[a-zA-Z]*X|--method|--request)[ =]?(\w+)", text)
        is_a_host = command.program != "curl" or _HOST.search(text)
        is_wanted = method and method[1].upper() in methods.split()
        return bool(is_a_host and is_wanted and all(each.search(text) for each in wanted))

    return test


def _requests(finding: str, when: Condition) -> list[Pattern]:
    return [Pattern(words, when=when, finding=finding) for words in ("gh|glab api", "curl")]


def _names_no_file(run: Run) -> bool:
    return all(each in (".", "*", "...") or each.endswith(("/", "/...")) for each in _files(run))


def _files(run: Run) -> tuple[str, ...]:
    return run.command.operands[1:]


def _makes_public(run: Run) -> bool:
    return "public" in run.command.args or "--visibility=public" in run.command.args


PATTERNS: dict[Rule, list[Pattern | str]] = {
    rules.FORCE_PUSH: [
        Pattern("gh repo sync", flags="--force"),
        Pattern("hg|sl|hub|yadm|dolt push", flags="-f --force"),
        Pattern("gt submit|ss", flags="-f --force"),
        Pattern("bzr|brz push", flags="--overwrite"),
        *_requests(
            "This forces a branch on the host to another commit.",
            _calls_api("PATCH", _REF, r"force\W{1,4}true"),
        ),
    ],
    rules.DELETE_REMOTE: [
        Pattern("gh release delete", flags="--cleanup-tag"),
        "glab tag delete",
        "az repos ref delete",
        "aws codecommit delete-branch",
        Pattern("jj git push", flags="--deleted"),
        "svn delete|del|remove|rm ... *://*",
        "svn delete|del|remove|rm ... ^/*",
        *_requests("This deletes a branch, a tag or a release.", _calls_api("DELETE", _REF)),
    ],
    rules.DISCARD_CHANGES: [
        Pattern("gh pr checkout", flags="-f --force"),
        Pattern("hub|yadm|dolt reset", flags="--hard"),
        Pattern("hg|sl update|up|checkout|co|goto", flags="-C --clean"),
        Pattern("hg|sl revert", flags="-a --all"),
        "hg|sl purge|clean",
        Pattern("svn revert", flags="-R --recursive --depth"),
        Pattern("svn cleanup", flags="--remove-unversioned --remove-ignored"),
        Pattern("jj restore", unless="-i --interactive", when=_names_no_file),
        Pattern("fossil|bzr|brz revert", when=_names_no_file),
        Pattern("p4 revert|clean", unless="-a -k", when=_names_no_file),
        Pattern("fossil clean", flags="-f --force -x --verily"),
        "bzr|brz clean-tree",
        Pattern("dvc checkout|pull", flags="-f --force"),
        Pattern("repo sync", flags="--force-remove-dirty --force-checkout"),
    ],
    rules.DROP_WORK: [
        "hg|sl strip|rollback|prune",
        Pattern("hg|sl shelve", flags="-d --delete --cleanup"),
        Pattern("p4 shelve", flags="-d"),
        Pattern("gt delete", flags="-f --force"),
        "dvc destroy",
    ],
    rules.ERASE_HISTORY: [
        "jj op|operation abandon",
        Pattern("jj util gc", flags="--expire"),
        Pattern("p4 obliterate", flags="-y"),
        "dvc gc",
    ],
    rules.SKIP_CHECKS: [
        Pattern("gh pr merge", flags="--admin"),
        Pattern("gt|hub|yadm|cz|git-cz|lerna|standard-version", flags="--no-verify"),
        Pattern("npm|pnpm|yarn|lerna version", flags="--no-commit-hooks"),
        "pre-commit|prek|lefthook|husky uninstall",
        Pattern("overcommit", flags="-u --uninstall"),
    ],
    rules.REMOTE_SETTINGS: [
        "gh|glab repo archive|transfer",
        "gh workflow disable",
        "gh secret delete|remove",
        "gh repo deploy-key delete",
        "az repos policy delete",
        Pattern("gh repo edit", when=_makes_public, finding="This makes the repository public."),
        *_requests(
            "This removes or replaces the protection of a branch.",
            _calls_api("DELETE PUT", _PROTECTION),
        ),
        *_requests(
            "This makes the repository public.",
            _calls_api("PATCH PUT", "", r"private\W{1,4}false|visibility\W{1,4}public"),
        ),
    ],
}
