"""Takes secrets and contents out of text, before it reaches the disk."""

import os
import re
from collections.abc import Iterable

from hook_bridge import Context
from hook_bridge_work._generated.records import Step

HIDDEN = "[redacted]"
LEFT_OUT = "[…]"
KEPT = 2000
_EXAMINED = 4 * KEPT

_WORDS = (
    r"pass(?:w(?:or)?d|phrase|code)?(?![a-z])|pwd?(?![a-z])|secret|token|credential|creds|cookie"
    r"|auth(?:orization)?(?![a-z])|keys?(?![a-z])|apikey|signature|(?<![a-z])(?:sig|pat|sk|pin|otp)"
    r"(?![a-z])|bearer|jwt|session_?id|salt(?![a-z])|connection_?string"
)
_SECRET_NAME = re.compile(f"(?i)(?:{_WORDS})")
_NAME = rf"(?<![\w.-])(?=[\w.-]{{0,60}}?(?i:{_WORDS}))[\w.-]++"
_QUOTED = r"""\$?'[^']*+'?|\\"(?:(?!\\").)*+(?:\\")?|"(?:[^"\\]|\\.)*+"?"""
_VALUE = rf"""(?:{_QUOTED}|(?:\\.|[^\s'";|)\\&]|&(?![\s&]|[\w.-]+=))++)"""
_FLAGS = {  # where a short flag's value is a password
    "mysql|mysqldump|mysqladmin|mariadb": "-p",
    "sshpass|login|mongo|mongosh|mongodump|mongorestore|oc|keytool": r"-p\s*",
    "redis-cli": r"-a\s+",
    "sqlcmd|zip|unzip": r"-P\s*",
    "ldapsearch|ldapadd|ldapmodify": r"-w\s*",
    "secrets?": r"(?:-b|--body|--value|--data)[\s=]+",
    "curl": r"(?:-b\s+|(?:-[a-zA-Z]*[uU]|--(?:proxy-)?user)[\s=]*+(?=\S*:))",
    "http|https|xh": r"-a\s+",
}
_SHAPES = (
    r"(?:sk|rk|pk)[-_][\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|gl[a-z]{2,4}-[\w-]{20,}"
    r"|x(?:ox[a-z]|app)-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}"
    r"|(?:npm|hf|whsec|dop_v1|shpat|gsk|r8|dckr_pat|lin_api)_[\w-]{20,}|(?:pypi|xai)-[\w-]{30,}"
    r"|(?:SG|hvs)\.[\w.-]{20,}|eyJ[\w-]{8,}+\.[\w-]++\.[\w-]*+|AGE-SECRET-KEY-\w+"
    # and whatever else looks drawn at random
    r"|(?=[a-z\d]*+[A-Z])(?=[A-Z\d]*+[a-z])(?=(?:[A-Za-z]*+\d){3})[A-Za-z\d]{32,}+[\w+=-]*+"
)
# Each keeps its first group, and hides the rest of its match.
_SOURCES = (
    r"()-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\Z)",
    r"(://[^\s:/@]*+:)(?!\d+/)[^\s]{1,300}(?=@)",
    r"(://)[\w-]{16,}+(?=@)",
    r"(hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|api\.telegram\.org/bot)[\w/:-]+",
    r"(?i)(\b(?:authorization|cookie)\\?[\"']?\s*:\s*\\?[\"']?)(?:[^\n'\"]|(?<==)\"[^\"\n]*\")++",
    r"(?i)(\b(?:bearer\s+|basic\s+(?=\S*[\d=])|(?<![\w-])pass:))[\w.~+/=-]{6,}+",
    rf"""((['"])(?:--from-literal=)?{_NAME}(?:=|:\ ))(?:(?!\2)[^\n&]|&(?![\w.-]+=))++""",
    rf"(--from-literal[=\s]['\"]?[\w.-]++=){_VALUE}",
    rf"""((?!PWD=|OLDPWD=){_NAME}(?:\\?['"])?+\]?[ \t]*+(?:=(?!=)|:(?!//|:))[ \t]*+){_VALUE}""",
    rf"((?<!\S)(?=-)(?!\S*-(?:stdin|file)\s){_NAME}[ \t]++)(?!-){_VALUE}",
    rf"(\b(?:set|config|setx|setenv)\s++(?:-\S++\s++)*+(?:\S*[:/])?{_NAME}[ \t]++)(?!-){_VALUE}",
    rf"(?i)(\b(?:password|identified\s+by)(?:\s+is)?\s++)(?:{_QUOTED})",
    rf"(\b(?:echo|printf)\s++(?:(?:-n|'%s'|%s)\s++)?){_VALUE}"
    rf"(?=\s*\|[^\n|;]{{0,200}}(?i:login|sudo -S|{_WORDS}))",
    *(
        rf"(\b(?:{tool})\s(?:[^\n|;&]{{0,300}}?\s)??{flag}){_VALUE}"
        for tool, flag in _FLAGS.items()
    ),
    r"(\b[A-Z][A-Z\d_]*+=['\"]?)(?=[a-zA-Z_+-]*+\d)(?=[\d_+-]*+[a-zA-Z])[\w+-]{12,}+[\w+/=-]*+",
    rf"()(?<![A-Za-z\d])(?:{_SHAPES})",
)
_PATTERNS = [re.compile(source, re.DOTALL) for source in _SOURCES]

_HEREDOC = re.compile(r"""(?<!<)<<(?!<)(-?)[ \t]*+((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"])++)""")
_HERE_STRING = re.compile(rf"(<<<[ \t]*+){_VALUE}", re.DOTALL)
_STRING = re.compile(r"""\\.|'[^']*+'?|"(?:[^"\\]|\\.)*+"?""", re.DOTALL)


def redact(text: str, private: Iterable[str] = ()) -> str:
    """The start of `text`, with no secret in it, and no line of any `private` text."""
    is_cut = len(text) > _EXAMINED
    text = text[:_EXAMINED].rpartition(" ")[0] if is_cut else text
    for each in private:
        for line in {line.strip() for line in each.splitlines()}:
            # A short line may be there by chance, unless it is the whole.
            if len(line) >= (4 if len(each) < 16 else 12) and line[: _EXAMINED // 4] in text:
                text = text.replace(line, LEFT_OUT).replace(line[: _EXAMINED // 4], LEFT_OUT)
    for value in _secrets_in_environment(text):
        text = text.replace(value, HIDDEN)
    for pattern in _PATTERNS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    text = text[:KEPT] + LEFT_OUT * (is_cut or len(text) > KEPT)
    return text.encode(errors="replace").decode()  # SQLite refuses a lone surrogate


def _secrets_in_environment(text: str) -> list[str]:
    return [
        value
        for name, value in os.environ.items()
        if len(value) >= 8 and value in text and value[0] != "/" and _SECRET_NAME.search(name)
    ]


def redact_command(command: str, keep: Iterable[str] = ()) -> str:
    """Redact a command. Heredocs, here-strings and strings of several lines go too, as files."""
    command = _HERE_STRING.sub(rf"\1{LEFT_OUT}", _without_heredocs(command))
    return redact(_STRING.sub(_unless_several_lines, command))


def _unless_several_lines(string: re.Match[str]) -> str:
    if string[0][0] == "\\" or "\n" not in string[0]:
        return string[0]
    return f"{string[0][0]}{LEFT_OUT}{string[0][0]}"


def _without_heredocs(command: str) -> str:
    """Cut heredoc bodies by the line, so that one inside `bash -c '...'` goes as well."""
    kept, position = "", 0
    while position < len(command) and len(kept) <= _EXAMINED:
        end = command.find("\n", position) + 1 or len(command)
        line, position = command[position : min(end, position + 2 * _EXAMINED)], end
        kept += line
        for dash, word in _HEREDOC.findall(line):
            delimiter = re.escape(re.sub(r"""['"\\]""", "", word))
            closing = re.compile("(?m)^" + r"\t*" * bool(dash) + delimiter + "$")
            found = closing.search(command, position)
            kept += f"{LEFT_OUT}\n" * (position < len(command))
            position = found.end() + 1 if found else len(command)
    return kept.rstrip("\n")


class Redactor:
    """Redacts what hooks say about one event."""

    def __init__(self, ctx: Context) -> None:
        tool = getattr(ctx, "tool", None)
        names = ("prompt", "output", "last_message", "instructions", "summary", "query")
        self._private = [getattr(each, name, "") or "" for each in (ctx, tool) for name in names]
        for change in getattr(tool, "changes", ()):
            self._private.append(change.content or "")
            self._private += (text for edit in change.edits for text in (edit.old, edit.new))
        self._private.append(getattr(tool, "command", "").partition("\n")[2])

    def text(self, reason: str) -> str:
        """A hook's reason or error, or a degradation, as it may be stored."""
        return redact(reason, self._private)


def redact_stored(step: Step) -> Step:
    """A step that an earlier release stored, redacted by today's rules."""
    return step.model_copy(update={"command": step.command and redact_command(step.command)})
