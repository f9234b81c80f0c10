"""Finds the files that redirections open, and whether they change those files."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hook_bridge._generated.shell import Redirection, Work
from hook_bridge.shell_analysis.forms import NETWORK, WRITE
from hook_bridge.shell_analysis.paths import is_literal
from hook_bridge.shell_analysis.syntax import Item, Redirect, Stdin, Word

_SOCKETS = ("/dev/tcp/", "/dev/udp/")
_DESCRIPTOR = re.compile(r"\d*-?")
_SINK = re.compile(r"/dev/(null|tty|stdout|stderr|fd/[12])")  # `/dev/fd/3` may be any file


class Streams(NamedTuple):
    """The redirections in force."""

    redirections: tuple[Redirection, ...] = ()
    paths: tuple[str, ...] = ()
    is_literal: bool = True
    size: int = 0
    """About how many characters these redirections add to each command's JSON."""

    def then(self, inner: "Streams") -> "Streams":
        return Streams(
            self.redirections + inner.redirections,
            self.paths + inner.paths,
            self.is_literal and inner.is_literal,
            self.size + inner.size,
        )


def opened(redirects: Sequence[Redirect], resolve: Callable[[str], list[str]]) -> Streams:
    made: list[Redirection] = []
    paths: list[str] = []
    all_literal = True
    for each in redirects:
        target, is_file = each.target, _opens_a_file(each)
        found = resolve(target) if is_file else []
        writes = is_file and ">" in each.operator and not _SINK.fullmatch(target)
        path = found[0] if found else None
        made.append(Redirection(each.descriptor + each.operator, str(target), path, writes))
        paths += found
        all_literal &= not is_file or is_literal(target)
    size = sum(60 + len(each.target) for each in made) + 2 * sum(map(len, paths))
    return Streams(tuple(made), tuple(paths), all_literal, size)


def _opens_a_file(redirect: Redirect) -> bool:
    operator, target = redirect.operator, redirect.target
    if "<<" in operator or (operator[-1] == "&" and _DESCRIPTOR.fullmatch(target)):
        return False
    is_one_expansion = isinstance(target, Word) and len(target.sources) == 1 and not target.fixed
    return not (is_one_expansion and target.startswith(("<(", ">(")))


def stdin_of(item: Item) -> Stdin:
    for each in reversed(item.redirects):
        if set(each.descriptor) == {"0"} or (each.operator[0] == "<" and not each.descriptor):
            return each if each.operator == "<" else each.text
    return item.piped


def work_of(redirections: Iterable[Redirection]) -> list[Work]:
    return [
        NETWORK if each.target.startswith(_SOCKETS) else WRITE
        for each in redirections
        if each.writes or each.target.startswith(_SOCKETS)
    ]
