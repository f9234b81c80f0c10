"""One item of `extends`: a pack's URL, and the commit that it is pinned to."""

import re
from typing import NamedTuple, Self

from hook_bridge_runner.packs import urls
from hook_bridge_runner.packs.errors import PackError

DEFAULT_REVISION = "HEAD"
COMMIT = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")


class Pin(NamedTuple):
    url: str
    rev: str
    commit: str

    @classmethod
    def read(cls, item: object) -> Self:
        """Raises PackError for a malformed item."""
        pin = cls.read_loosely(item)
        if not pin.commit:
            remedy = "`hook-bridge update{user}` pins it."
            raise PackError("has no `commit` in full, in lower case", remedy)
        return pin

    @classmethod
    def read_loosely(cls, item: object) -> Self:
        """As `read`, but a commit that is missing or malformed is read as empty."""
        if not isinstance(item, dict):
            raise PackError("is not an object with `url`, `rev` and `commit`")
        url, rev, commit = item.get("url"), item.get("rev", DEFAULT_REVISION), item.get("commit")
        if not isinstance(url, str) or not isinstance(rev, str):
            raise PackError("needs a text for `url`, and for `rev`")
        urls.check(url)
        urls.check_revision(rev)
        return cls(url, rev, commit if isinstance(commit, str) and COMMIT.fullmatch(commit) else "")

    def under(self, parent: "Pin | None") -> "Pin":
        """This pin of the pack `parent`, with a URL that holds for the registry at the top."""
        return self._replace(url=urls.join(parent.url, self.url)) if parent else self

    @property
    def name(self) -> str:
        """The last part of the URL, as `policy` for `git@example.com:team/policy.git`."""
        return urls.identity(self.url).replace(":", "/").rpartition("/")[2]

    def __str__(self) -> str:
        return f"{urls.without_credential(self.url)}@{self.rev}"
