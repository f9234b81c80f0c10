"""A warning kept in parts, so that no code has to read a warning's text."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from hook_bridge_registry.model.declaration import Declaration
from hook_bridge_registry.model.entries import NativeEntry

RemarkCode = Literal["hook-dropped", "entry-skipped", "user-only"]


@dataclass(frozen=True)
class Remark:
    """One thing to tell the user. `str` gives the whole line."""

    template: str
    """Text of ours for `str.format`, which may hold `{hook}`, `{harness}` and names in `values`."""
    hook: Declaration | NativeEntry | None = None
    values: tuple[tuple[str, str], ...] = ()
    reason: str = ""
    """Follows the text after a colon. Remarks that differ in their reason can share a line."""
    code: RemarkCode | None = None
    """Marks a kind of remark that `doctor` reports in a better way."""
    harness: str = ""
    """The title of the harness that the remark is about, which then starts the line."""

    def about(self, harness: str) -> Self:
        return replace(self, harness=harness)

    def followed_by(self, advice: str) -> Self:
        template, values = f"{self.template} {{advice}}", (*self.values, ("advice", advice))
        return replace(self, template=template, values=values)

    def text(self, hook: str, harness: str) -> str:
        """The template, with these words for the hook and the harness."""
        return self.template.format(hook=hook, harness=harness, **dict(self.values))

    def __str__(self) -> str:
        parts = self.harness, self.text(str(self.hook), self.harness), self.reason
        return ": ".join(filter(None, parts))


def remark(
    template: str,
    hook: Declaration | NativeEntry | None = None,
    *,
    reason: str = "",
    code: RemarkCode | None = None,
    **values: object,
) -> Remark:
    """A user's text belongs in `values`, because braces in `template` have a meaning."""
    named = tuple((name, str(value)) for name, value in values.items())
    return Remark(template, hook, named, reason, code)


def plain(text: str, code: RemarkCode | None = None) -> Remark:
    """A remark that is about no particular hook."""
    return remark("{text}", code=code, text=text)
