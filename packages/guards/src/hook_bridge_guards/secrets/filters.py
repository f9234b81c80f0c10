"""What a program that reads text lets through: all of it, some lines, or no values."""

import re
from collections.abc import Callable, Sequence

from hook_bridge import Command
from hook_bridge_guards.reading.names import word_set
from hook_bridge_guards.secrets.names import may_hold_secret

GREPS = word_set("grep egrep fgrep ggrep zgrep bzgrep xzgrep pcregrep pcre2grep ugrep ug rg ag ack")
AWKS = word_set("awk gawk mawk nawk")
PRINTERS = GREPS | word_set(
    "cat tac rev nl head tail less more most pg bat batcat view vi vim nvim nano emacs ex ed "
    "strings od xxd hexdump hd hexyl base64 base32 basenc uuencode sed gsed awk gawk mawk nawk "
    "cut paste column join sort uniq shuf tr fold fmt pr expand unexpand iconv jq gojq jaq yq "
    "tomlq xq dasel gron fx xmllint plutil diff colordiff sdiff diff3 comm delta difft zcat gzcat "
    "bzcat xzcat zless look tee dd envsubst pv pygmentize highlight glow csvlook col gcat ghead "
    "gtail"
)
"""The programs whose output is their input, or a part or another form of it."""

# What a usual environment or `.env` file holds, for when we cannot look at the real one.
_TYPICAL = word_set(
    "GITHUB_TOKEN GH_TOKEN GITLAB_TOKEN NPM_TOKEN AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN "
    "AZURE_CLIENT_SECRET GOOGLE_API_KEY OPENAI_API_KEY ANTHROPIC_API_KEY STRIPE_SECRET_KEY "
    "HF_TOKEN SLACK_BOT_TOKEN TWILIO_AUTH_TOKEN SENDGRID_API_KEY DATABASE_URL DB_PASSWORD "
    "POSTGRES_PASSWORD PGPASSWORD MYSQL_PASSWORD REDIS_URL MONGODB_URI JWT_SECRET SMTP_PASSWORD "
    "VAULT_TOKEN CLOUDFLARE_API_TOKEN SENTRY_AUTH_TOKEN PRIVATE_KEY CREDENTIALS"
)
_TYPICAL_LINES = [f"{name}=0aZ" for name in _TYPICAL]

_ONLY_NAMES = re.compile(
    r"[\w|]++=?|\^(?:(?:\[(?:\^[^\]=]*+=[^\]]*+|[\w-]++)\]|\\w)(?:[*+]|\\\+)?+|\w)++(?:=|\(\?==\))?"
)
_DROPS_VALUES = re.compile(
    r"s(.)(?:(?:\\s\*| \*)?=\\?\(?\.[*+.]+\\?\)?\$?\1[^&\\]*?"  # s/=.*/=hidden/
    r"|\^?\\?\((?:\[\^=#?\]|\[[\w-]+\]|\\w)(?:[*+]|\\\+)=?\\?\)=?\.[*+]\$?\1(?:\\1|[^&\\])*?)\1"
)
_HARMLESS_FIELD = re.compile(
    r"(?i)(?:names?|namespace|(?<!key_)id|email|version|type|status|region|arn|context|server|serial"
    r"|labels|account|expir\w*|timestamp|date|credsstore|credhelpers|port|host)[\"'\]]*\Z"
)
SECRET_WORDS = re.compile(r"(?i:passw|secret|token|(?:api|access|private).?key)|KEY|AKIA|ghp_|sk-")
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
_UNSAFE = re.compile(r"\[[\[:]|\[[^\]]{0,80}(?:--|&&|\|\||~~)|\)[*+{]|\$[({A-Za-z_]")
_EQUALS = (["="], [""])  # the analysis reads `-d=` as a flag with an empty value
_MAX_REPEATS = 3
_MAX_LINE = 200

LineTest = Callable[[str], bool]


def is_grep(command: Command) -> bool:
    return command.program in GREPS or command.runs("git", "grep")


def shows_no_values(command: Command) -> bool:
    """Whether the command prints only counts, the names of files or the names of settings."""
    program, script = command.program, _script(command)
    if is_grep(command):
        quiet = "-q --quiet --silent -c --count --count-matches -l --files-with-matches --files"
        if command.has_flag(*quiet.split(), "--files-without-match", "--name-only"):
            return True
        if command.has_flag("-L") and program != "rg":
            return True
        only_names = all(map(_ONLY_NAMES.fullmatch, patterns_of(command)))
        return command.has_flag("-o", "--only-matching") and only_names
    if program in ("cut", "head") and (kept := command.flag_values("-c", "--bytes")):
        return bool(re.fullmatch(r"(?:1?-)?[1-8]", kept[-1]))  # only which kind of key it is
    if program == "cut":
        fields, by = command.flag_values("-f", "--fields"), command.flag_values("-d", "--delimiter")
        return fields == ["1"] and by in (*_EQUALS, [":"]) and not command.has_flag("--complement")
    if program in ("sed", "gsed"):
        return command.has_flag("-i", "--in-place") or bool(_DROPS_VALUES.search(script))
    if program in AWKS:
        splits = command.flag_values("-F") in _EQUALS or 'FS="="' in script.replace(" ", "")
        shown = re.sub(
            r"length\([^)]*\)|\(?\$2 *[=!]= *\"\"|\$2 *\?", "", script.partition("print")[2]
        )
        is_plain = re.search(r"\$(?!1\b)" if splits else r"\$", shown) is None
        return is_plain and bool(re.match(r"f? *[^ };]", shown))
    if program in ("jq", "gojq", "jaq", "yq"):
        last = script.rpartition("|")[2].strip()
        if re.fullmatch(r"(?:keys|keys_unsorted|length|type|empty)(?:\[\])?|has\(.*\)", last):
            return True
        return all(_HARMLESS_FIELD.search(each.strip()) for each in last.split(","))
    return program in ("diff", "colordiff") and command.has_flag("-q", "--brief")


def may_pick_a_secret(command: Command) -> bool:
    """Whether a grep would let a secret through from typical lines of `NAME=value`."""
    words = (word for each in patterns_of(command) for word in re.findall(r"\w+", each))
    if not command.has_flag("-v", "--invert-match") and any(map(may_hold_secret, words)):
        return True
    return context_of(command) > 0 or any(map(line_test(command), _TYPICAL_LINES))


def seeks_secrets(command: Command) -> bool:
    """Whether a filter asks for secrets in so many words, as `grep -i token` does."""
    if command.program in ("jq", "yq"):
        return _script(command).rstrip("[] ").endswith(".Env")
    is_picking = is_grep(command) and not command.has_flag("-v", "--invert-match")
    return is_picking and any(map(SECRET_WORDS.search, patterns_of(command)))


def may_name_a_secret(parts: Sequence[str]) -> bool:
    """Whether one of these is a part of the name of a typical secret variable."""
    return any(part.upper() in name for part in parts for name in _TYPICAL)


def patterns_of(grep: Command) -> list[str]:
    if grep.has_flag("-f", "--file"):
        return [""]
    operands = grep.operands[grep.program == "git" :]
    return grep.flag_values("-e", "--regexp") or list(operands[:1])


def context_of(grep: Command) -> int:
    """How many lines around each match are printed too."""
    flags = ("-A", "-B", "-C", "--context", "--after-context", "--before-context")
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
    if grep.program == "fgrep" or grep.has_flag("-F", "--fixed-strings", "-Q", "--literal"):
        if not grep.is_literal and any("$" in each for each in patterns):
            return lambda _: True
        patterns = [re.escape(line) for each in patterns for line in each.split("\n")]
    elif grep.program in ("grep", "ggrep", "zgrep", "git") and not grep.has_flag(
        "-E", "-P", "--extended-regexp", "--perl-regexp"
    ):
        patterns = [_extended(each) for each in patterns]
    is_smart = grep.program == "ag" or grep.has_flag("-S", "--smart-case")
    any_case = grep.has_flag("-i", "--ignore-case") or (is_smart and "".join(patterns).islower())
    frame = r"(?<!\w)(?:%s)(?!\w)" if grep.has_flag("-w", "--word-regexp") else "%s"
    frame = "^(?:%s)$" if grep.has_flag("-x", "--line-regexp") else frame
    inverts = grep.has_flag("-v", "--invert-match")
    return pattern_test(patterns, any_case=any_case, frame=frame, inverts=inverts)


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


def _script(command: Command) -> str:
    """The program of a sed, an awk or a jq."""
    given = command.flag_values("-e", "--expression") if command.program in ("sed", "gsed") else []
    return ";".join(given or command.operands[:1])
