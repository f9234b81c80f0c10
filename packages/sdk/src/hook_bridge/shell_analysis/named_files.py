"""Picks the words of a call that may name a file, and tells what the call does to each."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from hook_bridge._access import EDITS, NAMES, READS, WRITES, Access, Named
from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis import file_rules, windows_files
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.file_rules import Given
from hook_bridge.shell_analysis.forms import BUILD, CHECK, READ, SUBCOMMAND, UNKNOWN, WRITE, Use
from hook_bridge.shell_analysis.paths import extended, without_provider
from hook_bridge.shell_analysis.syntax import Word, tail
from hook_bridge.shell_analysis.table import TABLE, file_use, names
from hook_bridge.shell_analysis.table.cmdlet_names import ANY_CMDLET, OWN_FUNCTION

_PUNCTUATION = frozenset({"(", ")", "!", ",", "]", "=", "==", "!=", "{}"})
_CURL_DATA = re.compile(r"-[dF]|--(data.*|json|form)")
_RULES = file_rules.RULES | windows_files.RULES
_MAX_REREAD = 200
_READER, _EDITOR = Use(), Use(EDITS)


def named_files(
    call: Call,
    work: Work,
    *,
    stdin: str | None,
    has_input: bool,
    piped: Sequence[str],
    readings: Callable[[list[str]], list[list[str]]],
) -> Iterator[Named]:
    """`readings` puts, in the place of a word such as `{}`, the files that it stands for."""
    listed = _listed_use(call)
    operands = file_operands(call)
    if not operands and call.form.style == "cmdlet" and "subject" in call.form.roles.values():
        operands = list(piped) if not listed or listed.takes_piped else []
    if listed and call.form.starts and listed.operands == EDITS:  # `sudo -e` starts nothing
        operands += call.rest
    values = _flag_files(call, listed, work, operands) if call.flags else []
    use = listed or _usual_use(call, work, has_output=any(how & WRITES for _, how in values))
    takes_here = use.here and not operands and not (use.prefers_input and has_input)
    if use.here and takes_here and set(call.args) - {"--help", "--version", "-V", "-h"}:
        operands = [use.here]
    # A rule may go through all of the call's words, so a long call gets only one reading.
    each_reading = readings(operands)
    if len(each_reading) > 1 and len(call.args) + len(stdin or "") > _MAX_REREAD:
        each_reading = [list(chain.from_iterable(each_reading))]
    found = (_RULES[use.rule](Given(call, use, each, stdin or "")) for each in each_reading)
    named: Iterable[Named] = chain(chain.from_iterable(found), values)
    if work == READ or (work == CHECK and use.rule):  # a dry run, or a listing
        written = {*operands, *(word for word, _ in values)}
        named = ((word, how & READS) for word, how in named if how <= READS or word in written)
    for word, access in named:
        if "://" in word:
            yield _url(word, call), access
        elif word not in _PUNCTUATION:
            yield _embedded(word) if call.form.embeds and word != "." else word, access


def file_operands(call: Call) -> list[str]:
    """The operands that are no text, such as a pattern or a subcommand."""
    form = call.form
    if form.style == "cmdlet":
        is_unknown = call.path[0] in (ANY_CMDLET, OWN_FUNCTION)
        named = [each for each in call.operands if is_unknown and _is_like_a_path(each)]
        return [without_provider(each) for each in named or call.with_role("subject")]
    skipped = 0 if call.names.intersection(form.text_unless) else form.text
    words = [*call.operands, *(() if form.starts else call.rest)]
    if form.text_if:
        files = _given_as_files(call.args)
        kept = [w for w in words[:skipped] if w in files or not re.fullmatch(form.text_if, w)]
        words[:skipped] = kept
    elif words:
        skipped += form.quirk == "sed" and not words[0]  # BSD's `-i ''`
        del words[: skipped or _has_unlisted_subcommand(call)]
    return words


def _listed_use(call: Call) -> Use | None:
    for end in range(len(call.path), 0, -1):
        if use := TABLE.uses.get(call.path[:end]):
            for flags, other in use.when:
                if not flags.isdisjoint(call.names) or not flags.isdisjoint(call.args):
                    return other
            return use
    return None


def _usual_use(call: Call, work: Work, *, has_output: bool) -> Use:
    in_place = not has_output or call.names & file_use.IN_PLACE_FLAGS
    return _EDITOR if work == WRITE and in_place else _READER


def _flag_files(call: Call, use: Use | None, work: Work, operands: list[str]) -> list[Named]:
    """The files that flags name. One that was taken for an operand is moved out of `operands`."""
    outputs = file_use.OUTPUT_FLAGS if not use and call.is_known and work != READ else ()
    listed = use.flags if use else {}
    files: list[Named] = []
    open_flags: dict[str, Access] = {}
    for name, value, role, _ in call.flags:
        access = listed.get(name, WRITES if name in outputs else None)
        if value is None:
            if access is not None and role in (None, "switch"):
                open_flags[name] = access
        elif role is None and call.form.style == "cmdlet":
            continue
        elif role == "file" or (role is None and (name in listed or _is_like_a_path(value))):
            if use and use.rule == "curl" and _CURL_DATA.fullmatch(name):
                access, value = _curl_data(value)
            elif access is None:
                access = use.operands & READS if use and role is None else READS
            files.append((value, access))
    if open_flags:
        taken = [
            (word, open_flags[flag])
            for flag, word in zip(call.args, call.args[1:], strict=False)
            if flag in open_flags and word[:1] != "-" and "=" not in word
            if use or work in (BUILD, WRITE) or _is_like_a_path(word)
        ]
        left = dict(taken)
        operands[:] = [each for each in operands if left.pop(each, None) is None]
        files += taken
    return files


def _is_like_a_path(word: str) -> bool:
    return "." in word or "/" in word


def _curl_data(value: str) -> tuple[Access, str]:
    """curl sends a file for `@PATH`, `name=@PATH;type=...` and `name=<PATH`, and else the text."""
    if not (start := re.match(r"[^=@]*(@|=[@<])", value)):
        return NAMES, value
    path = tail(value, start.end())
    return READS, extended(path, "", without=len(path) - len(path.partition(";")[0]))


def _has_unlisted_subcommand(call: Call) -> bool:
    """Whether the first operand is a subcommand that the table lacks, as in `git stash pop`."""
    if call.path not in TABLE.parents or call.form.style == "ordered" or not call.operands:
        return False
    takes_one = call.form.work == UNKNOWN or (call.path[0] == "git" and len(call.path) > 1)
    first = call.operands[0]
    return takes_one and call.args[call.args.index(first) - 1] != "--" and _is_plain_word(first)


def _is_plain_word(word: str) -> bool:
    return bool(re.fullmatch(SUBCOMMAND, word))


def _given_as_files(args: Sequence[str]) -> set[str]:
    """The words after a flag such as `--file`, and all those after a verb such as `cp`."""
    files: set[str] = set()
    for at, word in enumerate(args):
        if word in names.COPYING_VERBS:
            return files | set(args[at + 1 :])
        if re.fullmatch(names.FILE_FLAG, word):
            files.update(args[at + 1 : at + 2])
    return files


def _url(word: str, call: Call) -> str:
    """The URL in a word such as `Key=URL`, without a file's host if the program ignores that."""
    start = word.rfind("=", 0, word.find("://")) + 1
    start += word.startswith("@", start)
    url = tail(word, start) if call.form.embeds or word.startswith("file", start) else word
    if call.path[0] in names.IGNORE_A_FILES_HOST and (
        host := re.match(r"file://[\w.-]+(?=/)", url)
    ):
        return tail(url, host.end())
    return url


def _embedded(word: str) -> str:
    """The path in `if=PATH`, `name=@PATH`, `HEAD:PATH` or `./PATH:/mount`."""
    if start := max(word.rfind("="), word.rfind("@")) + 1:
        return tail(word, start)
    if word[:1] in "./~$" and ":" in word:
        head = word.partition(":")[0]
        return word.reworded(head) if isinstance(word, Word) else head
    return tail(word, word.find(":") + 1)
