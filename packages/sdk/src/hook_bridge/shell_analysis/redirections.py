"""Finds the files that redirections open, and whether they change those files."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hook_bridge._access import NAMES, READS, WRITES, Named
from hook_bridge._generated.shell import Redirection, Work
from hook_bridge._windows_paths import is_device
from hook_bridge.shell_analysis.command import Environment
from hook_bridge.shell_analysis.forms import NETWORK, WRITE
from hook_bridge.shell_analysis.paths import is_literal
from hook_bridge.shell_analysis.pipes import Input
from hook_bridge.shell_analysis.syntax import Discard, Item, Redirect, Stdin, Word

_SOCKETS = ("/dev/tcp/", "/dev/udp/")
_DESCRIPTOR = re.compile(r"\d*-?")
_SINK = re.compile(r"/dev/(null|tty|stdout|stderr|fd/[12])")  # `/dev/fd/3` may be any file


class Streams(NamedTuple):
    """What a command inherits: the redirections in force, its input and its variables."""

    redirections: tuple[Redirection, ...] = ()
    files: tuple[Named, ...] = ()
    is_literal: bool = True
    size: int = 0
    """About how many characters these redirections add to each command's JSON."""
    input: Input = Input()
    env: Environment = Environment()

    def with_env(self, assignments: Sequence[tuple[str, str]]) -> "Streams":
        if not assignments:
            return self
        added = {name: str(value) for name, value in assignments}
        size = sum(8 + len(name) + len(value) for name, value in added.items())
        return self._replace(env=Environment(self.env | added), size=self.size + size)

    def then(self, inner: "Streams") -> "Streams":
        return Streams(
            self.redirections + inner.redirections,
            self.files + inner.files,
            self.is_literal and inner.is_literal,
            self.size + inner.size,
            inner.input if inner.input.is_given else self.input,
            self.env,
        )


def opened(
    redirects: Sequence[Redirect], resolve: Callable[[str], list[str]], *, has_nul: bool
) -> Streams:
    made: list[Redirection] = []
    files: list[Named] = []
    all_literal, given = True, Input()
    for each in redirects:
        target, is_file = each.target, _opens_a_file(each)
        is_file &= not (has_nul and is_device(target))
        found = resolve(target) if is_file else []
        writes = is_file and ">" in each.operator and not _SINK.fullmatch(target)
        path = found[0] if found else None
        made.append(Redirection(each.descriptor + each.operator, str(target), path, writes))
        access = (READS if "<" in each.operator else NAMES) | (WRITES if writes else NAMES)
        files += [(path, access) for path in found]
        if _is_input(each):
            text = each.text
            if text is not None and each.operator == "<<<":
                text = text.reworded(f"{text}\n") if isinstance(text, Word) else f"{text}\n"
            given = Input(text=text, is_given=True)
        all_literal &= not is_file or is_literal(target)
    size = sum(60 + len(each.target) for each in made) + 3 * sum(len(path) for path, _ in files)
    return Streams(tuple(made), tuple(files), all_literal, size, given)


def _opens_a_file(redirect: Redirect) -> bool:
    operator, target = redirect.operator, redirect.target
    if (
        isinstance(target, Discard)
        or "<<" in operator
        or (operator[-1] == "&" and _DESCRIPTOR.fullmatch(target))
    ):
        return False
    is_one_expansion = isinstance(target, Word) and len(target.sources) == 1 and not target.fixed
    return not (is_one_expansion and target.startswith(("<(", ">(")))


def _is_input(redirect: Redirect) -> bool:
    descriptor = redirect.descriptor
    return set(descriptor) == {"0"} or (redirect.operator[0] == "<" and not descriptor)


def stdin_of(item: Item) -> Stdin:
    for each in reversed(item.redirects):
        if _is_input(each):
            return each if each.operator == "<" else each.text
    return item.piped


def work_of(redirections: Iterable[Redirection]) -> list[Work]:
    return [
        NETWORK if each.target.startswith(_SOCKETS) else WRITE
        for each in redirections
        if each.writes or each.target.startswith(_SOCKETS)
    ]
