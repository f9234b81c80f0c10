"""Follows a secret from the command that prints it to where it ends up."""

import re
from typing import Literal

from hook_bridge import Command
from hook_bridge_guards.calls.changes import MOVERS
from hook_bridge_guards.calls.inputs import CATS
from hook_bridge_guards.calls.requests import WEB_CMDLETS
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import filters, greps
from hook_bridge_guards.secrets.files import SecretFiles
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.targets.names import word_set

Fate = Literal["shown", "sent", "saved"] | None
"""None if the secret is only used, counted or dropped."""
Shape = Literal["settings", "document", "value"]
"""Lines of `NAME=value`, another whole file, or a single secret."""

ECHOES = frozenset({"echo", "printf", "print", "write-output", "write-host"})
WEB_CLIENTS = WEB_CMDLETS | {"curl", "wget", "http", "https", "xh", "curlie"}
SENDERS = WEB_CLIENTS | word_set(
    "nc ncat netcat socat telnet mail mailx sendmail mutt msmtp swaks s-nail pbcopy xclip xsel "
    "wl-copy clip clip.exe pastebinit wgetpaste gist haste ffsend croc wormhole dig nslookup ftp "
    "lftp logger set-clipboard send-mailmessage resolve-dnsname start-bitstransfer .uploadfile "
    "write-s3object set-azstorageblobcontent"
)
COMPRESSORS = word_set("gzip gunzip xz zstd")
_POSTED = word_set("gist issue pr mr snippet release")
_STDOUT = frozenset({">", ">>", ">|", "1>", "1>>", "&>", "&>>"})
_TO_SCREEN = Regex(r"/dev/(?:std|tty|fd/)")
_PROVES_IDENTITY = word_set(
    "-H --header -u --user -U --proxy-user --oauth2-bearer -a --auth -b --cookie -K --config "
    "--key --cert -E --pass --password --http-password --cacert --netrc-file -Headers -Token"
)
_SIGN_IN_HEADER = Regex(r"(?i)[\w-]*(?:auth|token|key|cookie|secret|sign|pass|session|jwt)")
_MAX_STEPS = 32


class Flow:
    def __init__(self, line: Line, files: SecretFiles) -> None:
        self._line, self._files = line, files
        self._steps = 0

    def of_output(self, command: Command, shape: Shape) -> Fate:
        """What becomes of a secret that the command prints."""
        self._steps = 0
        return self._output(command, shape)

    def of_input(self, command: Command, shape: Shape) -> Fate:
        """What becomes of a secret that the command reads."""
        self._steps = 0
        return self._input(command, shape)

    def of_word(self, command: Command, word: str, shape: Shape) -> Fate:
        """What becomes of a secret that stands in this argument of the command."""
        if command.program in ECHOES:
            return None if command.has_flag("-v") else self._output(command, shape)
        if command.program in filters.PRINTERS and (
            word.startswith("<(") or word not in command.args
        ):
            return self._input(command, shape)
        if is_sender(command) and not proves_identity(command, word):
            return "sent"
        return None

    def _output(self, command: Command, shape: Shape) -> Fate:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            return "shown"
        line = self._line
        for each in (command, *line.wrappers(command)):
            for operator, target, path, _ in reversed(each.redirections):
                if operator in _STDOUT and not _TO_SCREEN.match(target):
                    return self._saved(target, path, shape)
        if reader := line.reader(command):
            return self._input(reader, shape)
        if substitution := line.substitution_around(command):
            takers = (each for each in line.takers(substitution) if each[0] is not command)
            return next(filter(None, (self.of_word(*each, shape) for each in takers)), None)
        return "shown"

    def _input(self, command: Command, shape: Shape) -> Fate:
        program = command.program
        started = self._line.started_by(command)
        if program == "xargs" and (started is None or started.program in ECHOES):
            return self._output(command, shape)
        if is_sender(command):
            return None if _reads_identity(command) else "sent"
        if program == "ssh":
            return "sent" if re.search(r"\b(?:cat|tee|dd|tar)\b", " ".join(command.args)) else None
        if program == "tee":
            copies = (self._saved(each, each, shape) for each in command.writes)
            return self._output(command, shape) or next(filter(None, copies), None)
        if program == "read" and command.operands:
            shown = re.compile(rf"\$\{{?{re.escape(command.operands[-1])}\b")
            echoes = (each for each in self._line.commands if each.program in ECHOES)
            taking = (each for each in echoes if any(map(shown.search, each.args)))
            return next(filter(None, (self._output(each, shape) for each in taking)), None)
        if not passes_on(command):
            return self._input(started, shape) if started and program != "xargs" else None
        if filters.shows_no_values(command):
            return None
        if (
            shape == "settings"
            and greps.is_grep(command)
            and not filters.may_pick_a_secret(command)
        ):
            return None
        keeps_lines = program in greps.GREPS | CATS or program in ("sort", "head", "tail", "tr")
        return self._output(command, shape if keeps_lines or shape == "value" else "document")

    def _saved(self, target: str, path: str | None, shape: Shape) -> Fate:
        if target.startswith(("/dev/tcp/", "/dev/udp/")):
            return "sent"
        if path is None or self.ends_up_secret(path):
            return None
        return "saved" if shape != "value" else None

    def ends_up_secret(self, path: str) -> bool:
        """Whether the file is guarded as a secret one, or the line goes on to make it one."""
        moves = (
            each for each in self._line.commands if each.program in MOVERS and path in each.paths
        )
        return any(self._files.odds(each) for each in (path, *(move.paths[-1] for move in moves)))


def passes_on(command: Command) -> bool:
    """Whether the command prints what it reads, in some form."""
    if command.program == "openssl":
        return command.operands[:1] in (("base64",), ("enc",)) and not command.has_flag("-out")
    if command.program in ("perl", "ruby", "yq") and command.has_flag("-i", "--inplace"):
        return False
    if command.program in ("perl", "ruby"):
        return any(re.fullmatch(r"-[0-9al]*[np][al]*e?", word) for word in command.args)
    is_filter = command.program in filters.PRINTERS or command.program in COMPRESSORS
    is_filter = is_filter or (command.program == "find" and greps.is_grep(command))
    return is_filter or "json.tool" in command.args


def is_sender(command: Command) -> bool:
    if command.program in ("gh", "glab"):
        return not _POSTED.isdisjoint(command.operands[:1])
    if command.program in ("aws", "gsutil", "rclone"):
        return ("-" in command.args and "cp" in command.args) or "rcat" in command.args
    return command.program in SENDERS


def proves_identity(command: Command, word: str) -> bool:
    """Whether the word is a header, a login or a key, by which a web client signs in."""
    if command.program not in WEB_CLIENTS:
        return False
    if re.match(r"[\w-]+: ", word) and not _SIGN_IN_HEADER.match(word):
        return False
    before = command.args[command.args.index(word) - 1] if word in command.args else ""
    is_header = command.program != "curl" and re.match(r"[\w-]+:(?![/=])", word)
    last_of_cluster = re.sub(r"\A-\w+(\w)\Z", r"-\1", before)
    flags = {last_of_cluster, word.partition("=")[0]}
    return bool(is_header) or not _PROVES_IDENTITY.isdisjoint(flags)


def _reads_identity(command: Command) -> bool:
    streams = [word for word in command.args if word in ("-", "@-")]
    return bool(streams) and all(proves_identity(command, word) for word in streams)
