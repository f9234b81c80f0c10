"""What a program that reads text lets through: all of it, some lines, or no values."""

import re
from collections.abc import Sequence

from hook_bridge import Command
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets.greps import (
    GREPS,
    context_of,
    inverts,
    is_grep,
    line_test,
    patterns_of,
)
from hook_bridge_guards.secrets.setting_names import may_hold_secret
from hook_bridge_guards.targets.names import word_set

AWKS = word_set("awk gawk mawk nawk")
PRINTERS = GREPS | word_set(
    "cat tac rev nl head tail less more most pg bat batcat view vi vim nvim nano emacs ex ed "
    "strings od xxd hexdump hd hexyl base64 base32 basenc uuencode sed gsed awk gawk mawk nawk "
    "cut paste column join sort uniq shuf tr fold fmt pr expand unexpand iconv jq gojq jaq yq "
    "tomlq xq dasel gron fx xmllint plutil diff colordiff sdiff diff3 comm delta difft zcat gzcat "
    "bzcat xzcat zless look tee dd envsubst pv pygmentize highlight glow csvlook col gcat ghead "
    "gtail get-content type format-hex import-csv import-clixml compare-object fc "
    "[io.file]::readalltext [io.file]::readalllines [io.file]::readlines [io.file]::readallbytes "
    "[io.file]::opentext [io.streamreader]::new .opentext"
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
_TELLING_WORDS = {word for name in _TYPICAL for word in name.split("_")} - {"NPM"}

_ONLY_NAMES = Regex(
    r"[\w|]++=?|\^(?:(?:\[(?:\^[^\]=]*+=[^\]]*+|[\w-]++)\]|\\w)(?:[*+]|\\\+)?+|\w)++(?:=|\(\?==\))?"
)
_DROPS_VALUES = Regex(
    r"s(.)(?:(?:\\s\*| \*)?=\\?\(?\.[*+.]+\\?\)?\$?\1[^&\\]*?"  # s/=.*/=hidden/
    r"|\^?\\?\((?:\[\^=#?\]|\[[\w-]+\]|\\w)(?:[*+]|\\\+)=?\\?\)=?\.[*+]\$?\1(?:\\1|[^&\\])*?)\1"
)
HARMLESS_FIELD = Regex(
    r"(?i)(?:names?|namespace|(?<!key_)id|email|version|type|status|region|arn|context|server|serial"
    r"|labels|address|account|expir\w*|timestamp|date|credsstore|credhelpers|port|host)[\"'\]]*\Z"
)
SECRET_WORDS = Regex(r"(?i:passw|secret|token|(?:api|access|private).?key)|KEY|AKIA|ghp_|sk-")
_EQUALS = (["="], [""])  # the analysis reads `-d=` as a flag with an empty value


def shows_no_values(command: Command) -> bool:
    """Whether the command prints only counts, the names of files or the names of settings."""
    program, script = command.program, _script(command)
    if program in ("select-string", "findstr", "find"):
        return command.has_flag("-Quiet", "/c" if program == "find" else "/m")
    if is_grep(command):
        quiet = "-q --quiet --silent -c --count --count-matches -l --files-with-matches --files"
        if command.has_flag(*quiet.split(), "--files-without-match", "--name-only"):
            return True
        if command.has_flag("-L") and program != "rg":
            return True
        return command.has_flag("-o", "--only-matching") and matches_only_names(command)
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
        return all(HARMLESS_FIELD.search(each.strip()) for each in last.split(","))
    return program in ("diff", "colordiff") and command.has_flag("-q", "--brief")


def matches_only_names(grep: Command) -> bool:
    return all(map(_ONLY_NAMES.fullmatch, patterns_of(grep)))


def may_pick_a_secret(command: Command) -> bool:
    """Whether a grep would let a secret through from typical lines of `NAME=value`."""
    words = (word for each in patterns_of(command) for word in re.findall(r"\w+", each))
    if not inverts(command) and any(map(may_hold_secret, words)):
        return True
    return context_of(command) > 0 or any(map(line_test(command), _TYPICAL_LINES))


def aims_at_credentials(grep: Command) -> bool:
    """Whether a grep names a secret or its owner, as `aws` does, or picks lines by no name."""
    words = [word for each in patterns_of(grep) for word in re.split(r"\\?\|", each)]
    names = [word.strip("^_").upper() for word in words]
    is_by_name = all(re.fullmatch(r"\w{3,}", each) for each in names)
    if not is_by_name or inverts(grep) or context_of(grep):
        return True
    return any(may_hold_secret(each) or each.partition("_")[0] in _TELLING_WORDS for each in names)


def seeks_secrets(command: Command) -> bool:
    """Whether a filter asks for secrets in so many words, as `grep -i token` does."""
    if command.program in ("jq", "yq"):
        return _script(command).rstrip("[] ").endswith(".Env")
    is_picking = is_grep(command) and not inverts(command)
    return is_picking and any(map(SECRET_WORDS.search, patterns_of(command)))


def may_be_in_a_secrets_name(part: str) -> bool:
    """Whether to list the variables with this in their names, as `AWS`, is to list a secret."""
    start = part.upper().strip("_")
    is_typical = any(f"_{start}" in f"_{name}" for name in _TYPICAL if not name.startswith("NPM"))
    return may_hold_secret(part) or (is_typical and start != "GIT")


def may_name_a_secret(parts: Sequence[str]) -> bool:
    """Whether one of these is a part of the name of a typical secret variable."""
    return any(part.upper() in name for part in parts for name in _TYPICAL)


def _script(command: Command) -> str:
    """The program of a sed, an awk or a jq."""
    given = command.flag_values("-e", "--expression") if command.program in ("sed", "gsed") else []
    return ";".join(given or command.operands[:1])
