"""Picks the words of a call that may name a file."""

import re
from collections.abc import Iterator, Sequence

from hook_bridge import patch
from hook_bridge.shell_analysis.arguments import Call
from hook_bridge.shell_analysis.forms import SUBCOMMAND, UNKNOWN
from hook_bridge.shell_analysis.syntax import Stdin, Word, tail
from hook_bridge.shell_analysis.table import TABLE, names

_PUNCTUATION = frozenset({"(", ")", "!", ",", "]", "=", "==", "!=", "{}"})


def named_files(call: Call, stdin: Stdin) -> Iterator[str]:
    form = call.form
    if form.quirk == "patch":
        yield from _patched_files([stdin if isinstance(stdin, str) else "", *call.operands])
    skipped = 0 if call.names.intersection(form.text_unless) else form.text
    words = [*call.operands, *(() if form.starts else call.rest)]
    if form.text_if:
        files = _given_as_files(call.args)
        kept = [w for w in words[:skipped] if w in files or not re.fullmatch(form.text_if, w)]
        words[:skipped] = kept
    elif words:
        del words[: skipped or _has_unlisted_subcommand(call)]
    for _, value, role, _ in call.flags:
        if value and (role == "file" or (role is None and ("." in value or "/" in value))):
            words.append(value)
    for word in words:
        if "://" in word:
            yield _url(word, call)
        elif word not in _PUNCTUATION:
            yield _embedded(word) if form.embeds else word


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


def _patched_files(texts: list[str]) -> Iterator[str]:
    for text in texts:
        for change in patch.read(text, patch.Dialect()) or ():
            yield from (change[key] for key in ("path", "move_to") if key in change)


def _embedded(word: str) -> str:
    """The path in `if=PATH`, `name=@PATH`, `HEAD:PATH` or `./PATH:/mount`."""
    if start := max(word.rfind("="), word.rfind("@")) + 1:
        return tail(word, start)
    if word[:1] in "./~$" and ":" in word:
        head = word.partition(":")[0]
        return word.reworded(head) if isinstance(word, Word) else head
    return tail(word, word.find(":") + 1)
