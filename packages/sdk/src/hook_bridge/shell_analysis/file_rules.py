"""The hand-written rules for programs whose use of files data cannot state. See `Use.rule`.

Each rule takes a call, its operands and the text on its input, and gives the files of the operands
and any others that follow from them.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from hook_bridge import patch
from hook_bridge._access import DELETES, NAMES, READS, WRITES, Named
from hook_bridge.shell_analysis import found_files
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.forms import Rule, Use
from hook_bridge.shell_analysis.paths import below, extended
from hook_bridge.shell_analysis.syntax import Word, tail
from hook_bridge.shell_analysis.table import file_use

_FOLDER = re.compile(file_use.SURELY_FOLDERS, re.S)
_ON_A_HOST = re.compile(r"(?!file:)[^/:]+:")
_DIFF_HEADER = re.compile(r"^--- ([^\t\r\n]+).*\n\+\+\+ ([^\t\r\n]+)", re.M)
_MOVES, _COPIES = {"mv", "move", "moveto"}, {"cp", "copy", "copyto", "sync", "rsync", "get"}


class Given(NamedTuple):
    call: Call
    use: Use
    operands: list[str]
    stdin: str


def by_position(given: Given) -> Iterator[Named]:
    use, last = given.use, len(given.operands) - 1
    if use.takes:
        yield from zip(given.operands, use.takes, strict=False)
        return
    for at, word in enumerate(given.operands):
        if at == 0 and use.first is not None:
            yield word, use.first
        else:
            yield word, use.last if use.last is not None and at == last > 0 else use.operands


def _copy(given: Given) -> Iterator[Named]:
    call, sources = given.call, given.operands
    folders = call.values("-t", "--target-directory")
    if folders:
        target = folders[-1]
    elif len(sources) > 1:
        *sources, target = sources
    elif call.path[0] == "ln":
        target = "."
    else:
        yield from by_position(given)
        return
    yield from ((each, given.use.operands) for each in sources)
    if call.names & {"-T", "--no-target-directory"} and not folders:
        yield target, WRITES
    else:
        yield from arrivals(call, sources, target, is_folder=bool(folders))


def arrivals(
    call: Call, sources: list[str], target: str, *, is_folder: bool = False
) -> Iterator[Named]:
    """What a copy writes: `dir/a` and not `dir`, where the text shows that `dir` is a folder."""
    is_many = len(sources) > 1 or (any(map(_is_a_glob, sources)) and not _is_a_glob(target))
    is_folder = is_folder or is_many or bool(_FOLDER.fullmatch(target))
    made = [_name_in_target(call, each) for each in sources]
    if is_folder or made == ["**"]:
        yield target, NAMES
        yield from ((below(target, each), WRITES) for each in made)
    else:
        yield target, WRITES


def _is_a_glob(word: str) -> bool:
    return "*" in word or (isinstance(word, Word) and word.globs)


def _name_in_target(call: Call, source: str) -> str:
    """The name that a source gets in a folder. `**` if its contents are poured in, or unknown."""
    if source.endswith("/") and call.path[0] == "rsync":
        return "**"
    if "--parents" in call.names:
        return source.lstrip("/")
    name = posixpath.basename(_ON_A_HOST.sub("", source[-4096:], 1).rstrip("/"))
    return "**" if name in ("", ".", "..", "~") else name


def _hosts(given: Given) -> Iterator[Named]:
    return ((each, given.use.operands) for each in given.operands if not _ON_A_HOST.match(each))


def _transfer(given: Given) -> Iterator[Named]:
    """A copy in which either end may be `host:path`."""
    if len(given.operands) < 2:
        yield from _hosts(given)
        return
    call, (*sources, target) = given.call, given.operands
    yield from _hosts(given._replace(operands=sources))
    if not _ON_A_HOST.match(target):
        yield from arrivals(call, sources, target)
        if any(each.startswith("--del") and each != "--delay-updates" for each in call.names):
            for name in (_name_in_target(call, each) for each in sources):
                yield below(target, name if name == "**" else f"{name}/**"), DELETES


def _bucket(given: Given) -> Iterator[Named]:
    """A cloud's client, whose copying verbs come among its operands."""
    verbs = set(given.call.operands[:2])
    if given.call.path[0] == "rclone" and (lost := _lost_to_rclone(given)):
        return chain(_hosts(given), lost)
    if not verbs & (_MOVES | _COPIES) or not any(map(_ON_A_HOST.match, given.operands)):
        return by_position(given)
    use = Use(READS | DELETES) if verbs & _MOVES else given.use
    return _transfer(given._replace(use=use, operands=given.operands[:2]))


def _lost_to_rclone(given: Given) -> list[Named]:
    """rclone works on local folders too."""
    verb, ends = "".join(given.call.operands[:1]), given.operands
    if given.call.names & {"-n", "--dry-run"} or not ends:
        return []
    if verb in ("purge", "deletefile") and not _ON_A_HOST.match(ends[0]):
        return [(ends[0], DELETES)]
    if verb in ("delete", "move") and not any(map(_ON_A_HOST.match, ends[:2])):
        return [(below(ends[0], "**"), DELETES), *((each, WRITES) for each in ends[1:2])]
    if verb == "sync" and ends[1:] and not _ON_A_HOST.match(ends[1]):
        return [(below(ends[1], "**"), WRITES | DELETES)]
    return []


def _find(given: Given) -> Iterator[Named]:
    yield from by_position(given)
    if "-delete" in given.call.names:
        yield from ((each, DELETES) for each in found_files.by_find(given.call.written_args))


def _backup(given: Given) -> Iterator[Named]:
    yield from by_position(given)
    for suffix in given.call.values("-i", "-I", "--in-place")[-1:]:
        yield from ((extended(each, suffix), WRITES) for each in given.operands if each)


def _dd(given: Given) -> Iterator[Named]:
    for word in given.operands:
        yield word, READS if word.startswith("if=") else WRITES if word[:3] == "of=" else NAMES


def _split(given: Given) -> Iterator[Named]:
    yield from by_position(given)
    call = given.call
    prefixes = given.operands[1:] if call.path[0] == "split" else call.values("-f", "--prefix")
    yield extended(prefixes[-1] if prefixes else "x", "*"), WRITES


def _compress(given: Given) -> Iterator[Named]:
    yield from by_position(given)
    call, program = given.call, given.call.path[0]
    suffix = (call.values("-S", "--suffix") or [file_use.SUFFIXES[program]])[-1]
    expands = "un" in program[:3] or call.names & {"-d", "--decompress", "--uncompress"}
    for word in () if "-o" in call.names else given.operands:
        if word in ("", "-"):
            continue
        if not expands:
            yield extended(word, suffix), WRITES
        elif word.endswith((".tgz", ".txz")):
            yield extended(word, ".tar", without=4), WRITES
        elif word.endswith(suffix):
            yield extended(word, "", without=len(suffix)), WRITES
        else:  # `gunzip a` finds `a.gz`
            yield from ((word, WRITES), (extended(word, suffix), given.use.operands))


def _pack(given: Given) -> Iterator[Named]:
    """tar takes each operand from the folder of the last `-C` before it."""
    folders, operands = set(given.call.values("-C", "--directory")), set(given.operands)
    if not folders:
        yield from by_position(given)
        return
    folder = "."
    for word in given.call.args:
        value = tail(word, word.find("=") + 1) if word[:2] == "--" else word.removeprefix("-C")
        if word in operands:
            is_absolute = word.startswith(("/", "~", "$"))
            yield word if is_absolute else below(folder, word), given.use.operands
        if value in folders and (word not in operands or folder == "."):
            folder = word if value == word else value


def _unpack(given: Given) -> Iterator[Named]:
    yield from by_position(given)
    call = given.call
    folders = call.values("-d") if call.path[0] == "unzip" else call.values("-C", "--directory")
    if call.path[0] == "unzip" and "-d" in call.rest[:-1]:  # it takes this flag last, too
        folders = [call.rest[call.rest.index("-d") + 1]]
    folder = folders[-1] if folders else "."
    members = given.operands[call.path[0] == "unzip" :]
    yield below(folder, "**"), WRITES
    yield from ((below(folder, m), WRITES) for m in members if m[:1] != "-" and m != folder)


def _zip(given: Given) -> Iterator[Named]:
    args = given.call.args
    at = next((at for at, each in enumerate(args) if each in ("-x", "--exclude")), len(args))
    left_out = set(args[at:]) - set(args[:at])
    for word, access in by_position(given):
        yield word, NAMES if word in left_out else access
    for archive in given.operands[:1]:
        if "." not in posixpath.basename(archive) and archive not in ("", "-"):
            yield extended(archive, ".zip"), WRITES


def _curl(given: Given) -> Iterator[Named]:
    call = given.call
    urls = [*given.operands, *call.values("--url")]
    yield from ((each, READS if each[:5].lower() == "file:" else NAMES) for each in urls)
    if call.names & {"-O", "--remote-name", "--remote-name-all"}:
        yield from _downloads(urls, call.values("--output-dir"))


def _wget(given: Given) -> Iterator[Named]:
    call = given.call
    yield from by_position(given)
    if not call.names & {"-O", "--output-document", "--spider"}:
        yield from _downloads(given.operands, call.values("-P", "--directory-prefix"))


def _downloads(urls: list[str], folders: list[str]) -> Iterator[Named]:
    for url in urls:
        path = url.partition("?")[0].partition("#")[0].rpartition("://")[2].partition("/")[2]
        name = posixpath.basename(path) or "index.html"
        yield below(folders[-1] if folders else ".", name), WRITES


def _clean(given: Given) -> Iterator[Named]:
    """`git clean` leaves the tracked files, and so never removes the folder that it works in."""
    for word in given.operands or ["."]:
        if word.rstrip("/") in (".", ".."):
            yield from [(word, NAMES)] * bool(given.operands)
            word = below(word, "**")
        yield word, DELETES


def _pathspec(given: Given) -> Iterator[Named]:
    """Before `--` come revisions. Without it, any operand may be a file."""
    args = given.call.args
    files = set(args[args.index("--") :] if "--" in args else given.operands)
    if given.call.path[1] == "stash" and "--" not in args and "push" not in args:
        files = set()
    return ((each, WRITES if each in files else NAMES) for each in given.operands)


def _worktree(given: Given) -> Iterator[Named]:
    call = given.call
    uses = {
        "add": Use(NAMES, first=WRITES),
        "remove": Use(DELETES),
        "move": Use(DELETES, last=WRITES),
    }
    use = uses.get(call.operands[0] if call.operands else "", given.use)
    return by_position(given._replace(use=use))


def _diff(given: Given) -> Iterator[Named]:
    """`patch` and `git apply` change the files that the diff on their input names."""
    yield from by_position(given)
    for old, new in _DIFF_HEADER.findall(given.stdin):
        path, access = (old, DELETES) if new == "/dev/null" else (new, WRITES)
        yield path[2:] if path[:2] in ("a/", "b/") else path, access


def _patch(given: Given) -> Iterator[Named]:
    for text in (given.stdin, *given.call.operands):
        for change in patch.read(text, patch.Dialect()) or ():
            is_gone = change["action"] == "delete" or "move_to" in change
            yield change["path"], DELETES if is_gone else WRITES
            if "move_to" in change:
                yield change["move_to"], WRITES


RULES: dict[Rule | None, Callable[[Given], Iterator[Named]]] = {
    None: by_position,
    "backup": _backup,
    "bucket": _bucket,
    "clean": _clean,
    "compress": _compress,
    "copy": _copy,
    "curl": _curl,
    "dd": _dd,
    "diff": _diff,
    "find": _find,
    "hosts": _hosts,
    "pack": _pack,
    "patch": _patch,
    "pathspec": _pathspec,
    "split": _split,
    "transfer": _transfer,
    "unpack": _unpack,
    "wget": _wget,
    "worktree": _worktree,
    "zip": _zip,
}
