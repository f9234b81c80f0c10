"""Decides whether a search would show the model a secret."""

import os

from hook_bridge import Command
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import filters, greps, walks
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.greps import LineTest
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.secrets.masking import masked
from hook_bridge_guards.secrets.searches import Reach
from hook_bridge_guards.targets import disk, paths
from hook_bridge_guards.targets.names import word_set

_KEEP_LINES = word_set("head tail sort uniq cat tac less more nl tee env printenv")
_ENDS_WELL = Regex(r"(?:;|\|\||\n)\s*(?:true|:|echo\b[^;&|\n]*)\s*\Z")
_CHANGES_EXIT = Regex(
    r"pipefail|errexit|\b(?:set|bash|sh) -\w*e|\b(?:exit|timeout|trap)\b|!\s|&\s*\Z"
)


def picks_a_secret(path: str, files: SecretFiles, picks: LineTest, context: int = 0) -> bool:
    """Whether a line with a secret is among those that a search prints of this file."""
    text = files.text(path) or ""
    lines = text.split("\n")
    # A mask never spans lines, so the two lists are of one length.
    hidden = masked(text, files.values(path)).split("\n")
    secret = [at for at, (a, b) in enumerate(zip(lines, hidden, strict=False)) if a != b]
    asked = 0
    for at in secret:
        near = range(max(at - context, asked), min(at + context + 1, len(lines)))
        if any(picks(lines[each]) for each in near):
            return True
        asked = near.stop
    return False


def aimed_at(
    reach: Reach, files: SecretFiles, patterns: list[str], *, is_remote: bool
) -> str | None:
    """Where the disk cannot tell: a secret folder or glob that the search names."""
    for root in reach.roots:
        is_everything = root in ("/", "/home", "/root", "/Users", "C:/", "C:/Users", paths.home())
        if (
            not is_remote
            and not is_everything
            and disk.is_folder(root)
            and os.access(root, os.R_OK)
        ):
            continue
        names = (f"{root}/{paths.name_of(each)}" for each in reach.only)
        if found := next((each for each in names if files.is_secret(each, is_remote=True)), None):
            return found
        if files.is_secret_folder(root) and not reach.only:
            return root
        if reach.depth == 0 and files.is_secret(root, is_remote=is_remote):
            return root
        if (
            is_everything
            and not reach.skips_hidden
            and any(map(filters.SECRET_WORDS.search, patterns))
        ):
            return root
    return None


def is_masked(command: Command, reach: Reach, line: Line, replaceable: str) -> bool:
    """Whether masking is sure to get the search's output, and to know the secrets in it."""
    pipe = [command]
    while len(pipe) < 16 and (reader := line.reader(pipe[-1])):
        pipe.append(reader)
    if (
        replaceable == "never"
        or not all(map(_keeps_lines, pipe))
        or line.substitution_around(command)
    ):
        return False
    return replaceable == "always" or _exits_with_zero(pipe, reach, line)


def _keeps_lines(command: Command) -> bool:
    """A piece of a value, or a value in another form, is no longer known for a secret."""
    if greps.is_grep(command):
        changes = ["-o", "--only-matching", "--pretty"]
        changes += ["-r", "--replace", "-p", "--json", "-M", "--max-columns"] * (
            command.program == "rg"
        )
        is_coloured = "always" in command.flag_values("--color", "--colour")
        return not is_coloured and not command.has_flag(*changes)
    return command.program in _KEEP_LINES and not command.has_flag("-c", "--bytes")


def _exits_with_zero(pipe: list[Command], reach: Reach, line: Line) -> bool:
    """Whether the line succeeds whenever the search prints something."""
    text, last = line.tool.command, pipe[-1]
    if _CHANGES_EXIT.search(text) or not line.tool.is_understood:
        return False
    if _ENDS_WELL.search(text):
        return True
    if last is not line.commands[-1] or any(map(line.wrappers, pipe[-1:])):
        return False
    if len(pipe) > 1:
        return not last.reads
    roots = reach.folders()
    is_plain = last.is_literal and not reach.follows_links and len(roots) >= len(reach.roots)
    return is_plain and all(map(walks.is_all_readable, roots))
