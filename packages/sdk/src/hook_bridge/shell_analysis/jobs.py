"""Puts the inputs of `parallel`, `xargs` and `find` into a line that a shell then reads."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product

from hook_bridge.shell_analysis.paths import is_literal
from hook_bridge.shell_analysis.pipes import Input
from hook_bridge.shell_analysis.syntax import Word, as_written, is_computed, supplied

PARALLEL_INPUTS = (":::", ":::+", "::::", "::::+")
_PARALLEL_MARK = r"\{([1-9]?)(|\.|/|//|/\.)\}"
_MAX_COPIED = 20_000  # in characters, for all copies of one line


def parallel_sources(words: Sequence[str], given: Input) -> list[list[tuple[str, ...]]]:
    """The rows of each source of inputs. A job takes one row of each, and `{}` is not known."""
    if not words:
        lines = given.files if given.text is None else given.text.splitlines()
        return [[(as_written(e) if is_computed(given.text or "") else e,) for e in lines]]
    starts = [at for at, word in enumerate(words) if word in PARALLEL_INPUTS]
    sources: list[list[tuple[str, ...]]] = []
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        are_files = words[start].startswith("::::")
        rows: list[tuple[str, ...]] = [
            (e,) for e in (["{}"] if are_files else words[start + 1 : end])
        ]
        if words[start].endswith("+") and sources:
            rows = [a + b for a, b in zip(sources.pop(), rows, strict=False)]
        sources.append(rows)
    return sources


def parallel_lines(line: str, sources: list[list[tuple[str, ...]]]) -> list[str]:
    """The line of each job. parallel adds the inputs at the end if no placeholder takes them."""
    line += "" if re.search(r"\{[\d./#%]*\}|\{=", line) else " {}"
    jobs = ([each for row in rows for each in row] for rows in product(*sources))
    return _copies(line, _PARALLEL_MARK, jobs, quotes=True)


def pasted_lines(line: str) -> list[str]:
    """The line for each name that `find` or `xargs` pastes in, as in `sh -c 'rm {}'`."""
    if not (isinstance(line, Word) and line.stands_for and line.stands_for[0]):
        return [line]
    mark, files = line.stands_for
    return _copies(line, f"()(){re.escape(mark)}", ([each] for each in files), quotes=False)


def _copies(line: str, marks: str, jobs: Iterable[Sequence[str]], *, quotes: bool) -> list[str]:
    """`marks` has two groups: an input's number, and its part. Each copy counts as computed."""

    def put(mark: re.Match[str], job: Sequence[str]) -> str:
        words = job[int(mark[1]) - 1 :][:1] if mark[1] else job
        if not words or not all(map(is_literal, words)):
            return mark[0]
        return " ".join(_as_text(each, mark[2], quotes) for each in words)

    lines, room, count = [], _MAX_COPIED, len(re.findall(marks, line))
    for job in jobs:
        room -= len(line) + len(job) + count * sum(len(each) + 1 for each in job)
        if room < 0:
            break
        lines.append(re.sub(marks, partial(put, job=job), line))
    if room < 0 or not lines:
        lines.append(line)
    return [supplied(each) for each in dict.fromkeys(lines)]


def _as_text(word: str, part: str, quotes: bool) -> str:
    """An input, or the part of it that parallel's `{.}`, `{/}`, `{//}` or `{/.}` takes."""
    is_live = isinstance(word, Word)  # its `~` or `$HOME` is yet to be filled in
    text = re.sub(r"^~(?=/|\Z)", "$HOME", word) if is_live else word
    if part == "//":
        text = posixpath.dirname(text) or "."
    elif "/" in part:
        text = posixpath.basename(text)
    if "." in part:
        text = re.sub(r"\.[^/.]*\Z", "", text)
    if not quotes:
        return text
    return re.sub(r"[^\w/.*?@%+:,{}$-]" if is_live else r"[^\w/.*?@%+:,{}-]", r"\\\g<0>", text)
