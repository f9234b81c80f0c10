"""The rules of `file_rules` for cmdlets and Windows' own programs."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence

from hook_bridge._access import DELETES, NAMES, READS, WRITES, Named
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.file_rules import Given, arrivals, by_position
from hook_bridge.shell_analysis.forms import Rule
from hook_bridge.shell_analysis.paths import below, extended, without_provider
from hook_bridge.shell_analysis.syntax import is_computed
from hook_bridge.wildcards import is_bare

_MAX_PATTERNS = 16


def _patterns(call: Call) -> list[str]:
    patterns = call.values("-Filter") or call.values("-Include")
    return ["*"] if len(patterns) > _MAX_PATTERNS or any(map(is_computed, patterns)) else patterns


def _folder_and_name(word: str) -> tuple[str, str]:
    name = posixpath.basename(word)
    return extended(word, "", without=len(name)) or ".", name


def children(call: Call, starts: Sequence[str]) -> list[str]:
    """Globs for what `Get-ChildItem` lists: `src/**/*.log` for `src -Recurse -Filter *.log`."""
    between = "**/" * bool(call.names & {"-Recurse", "-Depth"})
    found = []
    for start in starts:
        folder, name = _folder_and_name(start)
        if "*" not in name and "?" not in name:
            folder, name = start, "*"
            if re.search(r"[^./]\.\w+\Z|(^|/)\.env\Z|id_\w+\Z", start[-200:]):
                found.append(start)  # it may be a file, which lists itself
        names = _patterns(call) if name == "*" else []
        found += [below(folder, between + each) for each in names or [name]]
    return [extended(each, "", without=2) if each.endswith("**/*") else each for each in found]


def _items(given: Given) -> Iterator[Named]:
    """With `-Include` or `-Filter`, a cmdlet works only on what matches."""
    if not _patterns(given.call):
        return by_position(given)
    return ((each, given.use.operands) for each in children(given.call, given.operands))


def _included(given: Given) -> Iterator[Named]:
    """`-Include` and `-Filter` pick among what `*` matches. Both must match, so either will do."""
    choices = (given.call.values(each) for each in ("-Include", "-Filter"))
    patterns = next((each for each in choices if _are_narrow(each)), [])
    # What a pipe or a variable gives is a file already, and for that `-Filter` is ignored.
    written = set(map(without_provider, given.call.values("-Path")))
    for word, access in by_position(given):
        folder, name = _folder_and_name(word)
        if name in ("*", "*.*") and patterns and word in written:
            yield from ((below(folder, each), access) for each in patterns)
        else:
            yield word, access


def _are_narrow(patterns: list[str]) -> bool:
    is_plain = not any(is_computed(each) or is_bare(each) or "/" in each for each in patterns)
    return is_plain and 0 < len(patterns) <= _MAX_PATTERNS


def _new(given: Given) -> Iterator[Named]:
    names = given.call.values("-Name")
    for folder in given.operands:
        if names or folder != ".":
            yield below(folder, names[-1]) if names else folder, WRITES


def _destination(given: Given) -> Iterator[Named]:
    call, sources = given.call, given.operands
    targets = [without_provider(each) for each in call.values("-Destination")]
    if call.form.style == "slash":
        sources, targets = (sources[:-1], sources[-1:]) if sources[1:] else (sources, [])
    if not call.values("-FromSession"):
        yield from ((each, given.use.operands) for each in sources)
    if not call.values("-ToSession"):
        yield from arrivals(call, sources or [""], targets[-1] if targets else ".")


def _rename(given: Given) -> Iterator[Named]:
    sources, names = given.operands, given.call.values("-NewName")
    if given.call.form.style == "slash":
        sources, names = sources[:1], sources[1:]
    for source in sources:
        yield source, DELETES
        for name in names[-1:]:
            name = "*" if name[:1] == "{" else name  # a block works the name out
            yield name if "/" in name else below(_folder_and_name(source)[0], name), WRITES


def _archive(given: Given) -> Iterator[Named]:
    yield from by_position(given)
    targets = given.call.values("-DestinationPath")
    if given.call.path[0] == "expand-archive":
        yield below(targets[-1] if targets else ".", "**"), WRITES
    else:
        yield from ((each, WRITES) for each in targets)


def _descend(given: Given) -> Iterator[Named]:
    """With `/s`, a name stands for each file of that name below its folder."""
    for word, access in by_position(given):
        folder, name = _folder_and_name(word)
        is_glob = "*" in name or "?" in name
        if any(each in ("/s", "/si", "/is", "/sin", "/spin") for each in given.call.names):
            word = below(folder, f"**/{name}") if is_glob and name not in ("*", "*.*") else word
        yield extended(word, "", without=2) if word.endswith("*.*") else word, access


def _robocopy(given: Given) -> Iterator[Named]:
    names = given.call.names
    for source in given.operands[:1]:
        yield source, READS | (DELETES if "/move" in names else NAMES)
        if "/mov" in names:
            yield below(source, "**"), DELETES
    for target in given.operands[1:2]:
        yield target, NAMES
        yield below(target, "**"), WRITES | (DELETES if names & {"/mir", "/purge"} else NAMES)


RULES: dict[Rule | None, Callable[[Given], Iterator[Named]]] = {
    "archive": _archive,
    "descend": _descend,
    "destination": _destination,
    "included": _included,
    "items": _items,
    "new": _new,
    "rename": _rename,
    "robocopy": _robocopy,
}
