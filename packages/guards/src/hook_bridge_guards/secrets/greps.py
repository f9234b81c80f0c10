"""Which lines `grep` and its relatives pick."""

import re
from collections.abc import Callable, Sequence

from hook_bridge import Command
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import word_set

GREPS = word_set(
    "grep egrep fgrep ggrep zgrep bzgrep xzgrep pcregrep pcre2grep ugrep ug rg ag ack"
    " select-string findstr"
)
_CLASSES = {
    "[:space:]": r"\s",
    "[:blank:]": r" \t",
    "[:digit:]": r"\d",
    "[:alpha:]": "A-Za-z",
    "[:alnum:]": r"A-Za-z\d",
    "[:upper:]": "A-Z",
    "[:lower:]": "a-z",
    r"\<": r"\b",
    r"\>": r"\b",
}
# What Python reads in another way, or could take very long over.
_UNSAFE = Regex(r"\[[\[:]|\[[^\]]{0,80}(?:--|&&|\|\||~~)|\)[*+{]|\$[({A-Za-z_]")
_MAX_REPEATS = 3
_MAX_LINE = 200
LineTest = Callable[[str], bool]


def is_grep(command: Command) -> bool:
    if command.program == "find":  # Windows' searches in files, and not for them
        return paths.on_windows() and not any(each[:1] == "-" for each in command.args)
    return command.program in GREPS or command.runs("git", "grep")


def patterns_of(grep: Command) -> list[str]:
    if grep.program == "select-string":
        return grep.flag_values("-Pattern") or [""]
    if grep.program == "findstr":
        phrases = [each[3:] for each in grep.args if each[:3].lower() == "/c:"]
        return phrases or "".join(grep.operands[:1]).split() or [""]
    if grep.has_flag("-f", "--file"):
        return [""]
    operands = grep.operands[grep.program == "git" :]
    return grep.flag_values("-e", "--regexp") or list(operands[:1])


def inverts(grep: Command) -> bool:
    return grep.has_flag("-v", "--invert-match", "-NotMatch", "/v")


def context_of(grep: Command) -> int:
    """How many lines around each match are printed too."""
    flags = ("-A", "-B", "-C", "--context", "--after-context", "--before-context", "-Context")
    given = [value or "9" for name, value in grep.flags if name in flags]
    given += [word[1:] for word in grep.args if re.fullmatch(r"-\d+", word)]
    if grep.has_flag("--passthru", "--passthrough", "--null-data", "--multiline") or (
        grep.has_flag("-z" if grep.program != "rg" else "-U")
    ):
        given.append("all")
    return max(
        (int(each) if re.fullmatch(r"[0-9]{1,6}", each) else 10**6 for each in given), default=0
    )


def line_test(grep: Command) -> LineTest:
    """Whether the grep picks a line. If its pattern is beyond us, it picks every line."""
    patterns = patterns_of(grep)
    if grep.program == "fgrep" or grep.has_flag(
        "-F", "--fixed-strings", "-Q", "--literal", "-SimpleMatch"
    ):
        if not grep.is_literal and any("$" in each for each in patterns):
            return lambda _: True
        patterns = [re.escape(line) for each in patterns for line in each.split("\n")]
    elif grep.program in ("grep", "ggrep", "zgrep", "git") and not grep.has_flag(
        "-E", "-P", "--extended-regexp", "--perl-regexp"
    ):
        patterns = [_extended(each) for each in patterns]
    is_smart = grep.program == "ag" or grep.has_flag("-S", "--smart-case")
    any_case = grep.has_flag("-i", "--ignore-case", "/i") or (
        is_smart and "".join(patterns).islower()
    )
    any_case |= grep.program == "select-string" and not grep.has_flag("-CaseSensitive")
    frame = r"(?<!\w)(?:%s)(?!\w)" if grep.has_flag("-w", "--word-regexp") else "%s"
    frame = "^(?:%s)$" if grep.has_flag("-x", "--line-regexp") else frame
    return pattern_test(patterns, any_case=any_case, frame=frame, inverts=inverts(grep))


def pattern_test(
    patterns: Sequence[str], *, any_case: bool, frame: str = "%s", inverts: bool = False
) -> LineTest:
    source = "|".join(patterns).replace("\n", "|")
    for theirs, ours in _CLASSES.items():
        source = source.replace(theirs, ours)
    bare = re.sub(r"\\.", "x", source)
    repeats = max(len(re.findall(r"[*+{]", each)) for each in bare.split("|"))
    if _UNSAFE.search(bare) or repeats > _MAX_REPEATS:
        return lambda _: True
    try:
        pattern = re.compile(frame % source, re.IGNORECASE if any_case else 0)
    except (re.error, OverflowError, RecursionError):
        return lambda _: True
    is_slow = repeats > 1  # each repeat multiplies the worst cost by the length of the line
    return lambda line: (is_slow and len(line) > _MAX_LINE) or bool(pattern.search(line)) != inverts


def _extended(basic: str) -> str:
    """In a basic regular expression, these signs are special with a backslash and not without."""

    def swap(found: re.Match[str]) -> str:
        sign = found[0]
        if len(sign) == 1:
            return f"\\{sign}"
        return sign[1] if sign[0] == "\\" and sign[1] in "|(){}+?" else sign

    return re.sub(r"\\.|\[[^\]]+\]|[|(){}+?]", swap, basic)
