"""Asks a pack's repository for its branches, its tags and its commits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.git import GitFailed, Patience, Scratch
from hook_bridge_runner.packs.pins import DEFAULT_REVISION, Pin

_TAGS, _BRANCHES = "refs/tags/", "refs/heads/"


class Revision(NamedTuple):
    name: str
    commit: str
    is_tag: bool = False
    later_tags: tuple[str, ...] = ()
    """For a tag such as `v3`: the tags of that form with a higher number."""


class History(NamedTuple):
    """The commits between two pins, newest first, each as a short id and a subject."""

    gained: list[str]
    lost: list[str]


class _Refs:
    def __init__(self, scratch: Scratch, url: str) -> None:
        self.commits: dict[str, str] = {}
        self.default_branch = DEFAULT_REVISION
        for line in scratch.lines("ls-remote", "--symref", "--", url):
            value, _, name = line.partition("\t")
            if not value.startswith("ref: "):  # a tag's commit comes after the tag itself
                self.commits[name.removesuffix("^{}")] = value
            elif name == "HEAD":
                self.default_branch = value.removeprefix(f"ref: {_BRANCHES}")

    def find(self, rev: str) -> Revision | None:
        """As in git, a tag wins over a branch of the same name."""
        for ref in (rev, _TAGS + rev, _BRANCHES + rev):
            if ref in self.commits:
                is_tag = ref.startswith(_TAGS)
                later = self._later_tags(ref) if is_tag else ()
                return Revision(rev, self.commits[ref], is_tag, later)
        return None

    def _later_tags(self, ref: str) -> tuple[str, ...]:
        def numbers(name: str) -> list[int]:
            return [int(each) for each in re.findall("[0-9]{1,18}", name)]

        form = re.sub(r"\d[\d.]*", "0", ref)
        alike = (each for each in self.commits if re.sub(r"\d[\d.]*", "0", each) == form)
        later = sorted((each for each in alike if numbers(each) > numbers(ref)), key=numbers)
        return tuple(each.removeprefix(_TAGS) for each in later)


def look_up(url: str, rev: str | None, patience: Patience) -> Revision:
    """The commit that `rev` names now, or else that of the default branch. Raises PackError."""
    with _scratch(patience) as scratch:
        refs = _Refs(scratch, url)
    if rev is None and (head := refs.commits.get("HEAD")):
        is_hidden = _TAGS + refs.default_branch in refs.commits
        return Revision(_BRANCHES * is_hidden + refs.default_branch, head)
    if rev is None:
        raise PackError("has no default branch with a commit: name a revision, as in URL@main")
    digits = rev.lower() if re.fullmatch("[0-9a-fA-F]{4,64}", rev) else ""
    if len(digits) in (40, 64):  # no branch with such a name may stand in for the commit
        return Revision(digits, digits)
    if found := refs.find(rev):
        return found
    if digits:
        with _scratch(patience, next(iter(refs.commits.values()), "")) as scratch:
            scratch.fetch_everything(url)
            if commit := scratch.commit_of(digits):
                return Revision(commit, commit)
    raise PackError(f"has no branch, tag or commit {rev!r}")


def fetch_commit(scratch: Scratch, url: str, pin: Pin, *, is_shallow: bool = True) -> None:
    """Bring the pinned commit into `scratch`, whatever `rev` names by now. Raises PackError."""
    with suppress(GitFailed):
        scratch.fetch(url, pin.commit, is_shallow=is_shallow)
    if scratch.commit_of(pin.commit):
        return
    # Some servers give a commit only through a branch or a tag.
    refs = _Refs(scratch, url)
    if refs.commits:
        scratch.fetch_everything(url)
    if scratch.commit_of(pin.commit):
        return
    cause = f"no longer has the commit {pin.commit:.12}, or never had it"
    if now := refs.find(pin.rev):
        moved = f"the tag {pin.rev} was moved to" if now.is_tag else f"{pin.rev} is now at"
        cause += f": {moved} {now.commit:.12}"
    remedy = "Have its owner restore that commit, or review `hook-bridge update{user} --dry-run`."
    raise PackError(cause, remedy)


def history(url: str, old: Pin, new: Pin, patience: Patience) -> History | None:
    """None if the repository does not have both commits."""
    with suppress(PackError), _scratch(patience, new.commit) as scratch:
        for each in (new, old):
            if not scratch.commit_of(each.commit):
                fetch_commit(scratch, url, each, is_shallow=False)
        ranges = f"{old.commit}..{new.commit}", f"{new.commit}..{old.commit}"
        return History(*(scratch.lines("log", "--format=%h %s", each, "--") for each in ranges))
    return None


@contextmanager
def _scratch(patience: Patience, commit: str = "") -> Iterator[Scratch]:
    with TemporaryDirectory(prefix="hook-bridge-", ignore_cleanup_errors=True) as folder:
        yield Scratch(f"{folder}/git", patience, commit)
