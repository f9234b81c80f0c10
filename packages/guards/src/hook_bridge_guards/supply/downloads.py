"""Follows a download through pipes, substitutions, variables and files to whatever would run it."""

import re
from collections.abc import Iterator, Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.code import CODE_FLAGS, Code, inline_text
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.inputs import upstream, values_after
from hook_bridge_guards.calls.requests import HTTPIE
from hook_bridge_guards.calls.windows import is_cmdlet
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.supply.installs import installs_a_url
from hook_bridge_guards.supply.rules import INSTALL_URL, RUN_DOWNLOAD
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.names import is_loopback, word_set

_FETCHERS = HTTPIE | word_set(
    "curl wget wget2 fetch aria2c axel lwp-request lwp-download lynx nc ncat iwr irm"
    " invoke-webrequest invoke-restmethod start-bitstransfer .downloadstring .downloadfile"
    " .downloaddata .getstringasync"
)
_FETCHING_FORMS = (
    ("gh", "api"),
    ("gh", "gist", "view"),
    ("aws", "s3", "cp"),
    ("gsutil", "cat"),
    ("gcloud", "storage", "cat"),
    ("rclone", "cat"),
)
_FETCHING_CLIS = frozenset(form[0] for form in _FETCHING_FORMS)
_SHELLS = word_set("sh bash zsh dash ash ksh mksh fish csh tcsh nu xonsh pwsh powershell")
_EVALUATORS = word_set("eval source . iex invoke-expression [scriptblock]::create")
_CARRIERS = word_set("ssh docker podman kubectl oc")
_OPEN_A_SHELL = word_set("sudo su doas")
_INSTALL_FILES = word_set(
    "dpkg rpm apt apt-get dnf yum zypper installer gdebi java msiexec"
    " add-appxpackage import-module invoke-item wscript cscript regsvr32 rundll32"
)
_VERIFIERS = word_set("sha256sum sha512sum shasum b2sum gpg gpgv cosign minisign signify")
_SAVERS = word_set("set-content out-file")
_INPUT = ("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")

_SUBSTITUTION = Regex(r"(?:^|[;&|\n])[ \t]*+(?:<\(|\$\(|`)")
_AS_A_COMMAND = Regex(
    r"(?:^|[;&|\n]) *+(?:\$\(|`) *+(?:curl|wget)\b"
    r"""|\| *+"?\$\{?(?:SHELL|BASH|SH|PYTHON)\}?"? *+(?:$|[;&|\n]|-s?\s)"""
)
# As in `{ curl URL; echo main; } | sh`, where the SDK knows only the group's last command.
_IN_A_PIPED_GROUP = Regex(
    r"(?<!\$)[({](?=[^(){}]{0,500}?\b(?:curl|wget)\b)[^(){}]{1,2000}+[)}]"
    r"\s*+\|(?!\|)[^|;&\n]{0,40}?\b(?:\w{0,2}sh|python3?|node|perl|ruby)\b"
)
_VARIABLE = Regex(r"\s*+\$\{?(\w++)\}?\s*+")
_ASSIGNMENT = Regex(r"""\b(\w++)=["']?(?:\$\(|`)\s*+(?:curl|wget)\b""")
# A call that runs text, which is not simply written there.
_EVALUATES = Regex(
    r"(?:(?<![\w.])(?:exec|eval|Function|instance_eval|system)|\bos\.system|\bexecSync)"
    r'(?:\(|\s++(?=[\w$<]))(?!f?")'
    r'|\.runIn\w+Context\(|\.then\(eval\)|subprocess\.\w++\((?!f?")[^\n]{0,200}shell=True'
)
_READS_INPUT = Regex(r"(?i)stdin|readFileSync\(0|<>|\binput\(|ARGF")
_FETCHES = Regex(
    r'\burlopen\(|(?:\b(?:requests|httpx|https?|axios)|"\))\.get\(|\bfetch\(|Net::HTTP|URI\.open'
    r"|\beval get\b|\bLWP|file_get_contents\("
)
_POWERSHELL_FETCH = Regex(
    r"(?i)\b(?:iwr|irm|curl|wget|invoke-(?:webrequest|restmethod)|download(?:string|data))\b"
)
_POWERSHELL_ASSIGNMENT = Regex(
    rf"(?i)\$(\w++) ?=[^;\n]{{0,100}}?{_POWERSHELL_FETCH.pattern.removeprefix('(?i)')}"
)
_EVALUATES_EACH = r"(?i)\b(iex|invoke-expression) \$_|\$_[\w.]* ?\| ?(iex|invoke-expression)"
_POWERSHELL_EVALUATORS = ("invoke-expression", "[scriptblock]::create")


def download_findings(runs: Sequence[Run], text: str) -> Iterator[Finding]:
    """`text` is the whole command line, since a plain assignment is no command."""
    fetched = False
    is_sent = False  # whether a download is piped to another host or into a container
    saved: set[str] = set()
    variables = set(_ASSIGNMENT.findall(text)) if "=" in text else set()
    if "$" in text and "=" in text:
        variables.update(each.lower() for each in _POWERSHELL_ASSIGNMENT.findall(text))
    is_grouped = "|" in text and _IN_A_PIPED_GROUP.search(text)
    for command, is_remote in runs:
        if fetched and command.program is None and _AS_A_COMMAND.search(text):
            yield RUN_DOWNLOAD, "This runs what it downloads, unseen."
        elif fetched:
            is_in_pipe = is_grouped and command.piped_from and _takes_a_program(command)
            is_far_end = is_remote and is_sent and _awaits_input(command)
            if is_in_pipe or is_far_end or _runs_a_stream(command, variables):
                yield RUN_DOWNLOAD, "This runs what it downloads, unseen."
            elif saved and not saved.isdisjoint(_files_run_by(command, text)):
                yield RUN_DOWNLOAD, "This downloads a file and runs it at once, unseen."
            elif _verifies(command, text):
                saved.clear()
            elif command.program in _SAVERS and any(map(_fetches, upstream(command))):
                saved.update(map(_file_name, command.writes))
            elif command.program in (
                "mv",
                "cp",
                "install",
                "move-item",
                "copy-item",
            ) and saved.intersection(map(_file_name, command.operands[:-1])):
                saved.add(_file_name(command.operands[-1]))
            is_sent |= command.program in _CARRIERS and any(map(_fetches, upstream(command)))
        if _fetches(command) or (
            command.program == "tee" and any(map(_fetches, upstream(command)))
        ):
            fetched = True
            saved.update(_files_saved_by(command))
        elif "://" in text:
            if _code_runs_a_download(command):
                yield RUN_DOWNLOAD, "This code runs what it downloads, unseen."
            elif installs_a_url(command):
                yield INSTALL_URL, f"This gives `{command.program}` a URL to install or run."


def _fetches(command: Command) -> bool:
    name = (command.program or "").lower().removesuffix(".exe")
    if name in ("certutil", "bitsadmin"):
        return any("://" in each for each in command.args)
    if name in _FETCHING_CLIS:
        is_upload = (
            name != "gh" and "://" in "".join(command.operands[-1:]) and "cp" in command.args
        )
        return not is_upload and any(command.runs(*form) for form in _FETCHING_FORMS)
    if name not in _FETCHERS or command.has_flag("--spider"):
        return False
    words = [*command.operands, *command.flag_values("-Uri", "-Source")]
    places = {is_loopback(each) for each in words if "://" in each or is_loopback(each)}
    return places != {True}


def _is_interpreter(command: Command) -> bool:
    return any(name in _SHELLS or name in CODE_FLAGS for name in command.names)


def _only_checks(command: Command) -> bool:
    if not _SHELLS.isdisjoint(command.names):
        return command.has_flag("-n")
    return command.work == "validation_execute" or command.operands[:1] in (
        ("fmt",),
        ("lint",),
        ("check",),
    )


def _program_words(command: Command) -> Sequence[str]:
    """The words that give an interpreter its program: as code, or as the name of a file."""
    if command.program in _EVALUATORS:
        return command.args[:1] if command.program != "eval" else command.args
    if not _is_interpreter(command) or _only_checks(command) or command.has_flag("-m"):
        return ()
    flags = [flag for name in command.names for flag in CODE_FLAGS.get(name, ())]
    if code := command.flag_values(*flags):
        return code
    if command.program in ("pwsh", "powershell"):
        given = [each for each in command.args if each == "-" or each[:1] != "-"]
        return values_after(command, "-File", "-file", "-f") or given[-1:] or ["-"]
    if command.has_flag("-s") and not _SHELLS.isdisjoint(command.names):
        return ["-"]
    if command.args[:1] == ("--",) and "php" in command.names:
        return ["-"]
    operands = command.operands
    if operands[:1] == ("run",):
        operands = operands[1:]
    return operands[:1] or ["-"]


def _runs_a_stream(command: Command, variables: set[str]) -> bool:
    """Whether it runs a download from a pipe, a substitution or a variable."""
    is_in_a_loop = command.program == "foreach-object" and re.search(
        _EVALUATES_EACH, "".join(command.args)
    )
    if is_in_a_loop or (command.program == "cmd" and not command.args):
        return any(map(_fetches, upstream(command)))
    if command.program in _POWERSHELL_EVALUATORS:
        return _evaluates_a_download(command, variables)
    words = _program_words(command)
    if any(_holds_a_download(word, variables) for word in words):
        return True
    if not _runs_its_input(command, words):
        return False
    given = [each.target for each in command.redirections if each.operator in ("<", "<<<")]
    for before in upstream(command):
        if _fetches(before):
            return True
        if before.program in ("echo", "printf", "cat"):
            given += before.operands
    return any(_holds_a_download(word, variables) for word in given)


def _evaluates_a_download(command: Command, variables: set[str]) -> bool:
    """The SDK cuts a long expression to `(...)`. A download has come before it."""
    before = list(upstream(command))
    echoed = (word for each in before if each.program == "write-output" for word in each.args)
    given = " ".join([*command.args, *echoed])
    return (
        any(map(_fetches, before))
        or bool(_POWERSHELL_FETCH.search(given) or "(...)" in given)
        or not variables.isdisjoint(re.findall(r"\$(\w+)", given.lower()))
    )


def _awaits_input(command: Command) -> bool:
    is_fed = command.piped_from is not None or command.stdin is not None
    return not is_fed and _takes_a_program(command)


def _takes_a_program(command: Command) -> bool:
    """Whether the command runs what is on its input."""
    return _runs_its_input(command, _program_words(command))


def _runs_its_input(command: Command, words: Sequence[str]) -> bool:
    if command.program in _OPEN_A_SHELL:
        return command.operands in ((), ("-",), ("root",), ("-", "root")) and not command.has_flag(
            "-c"
        )
    if command.program == "tee":
        return any(re.match(r">\(\s*(ba|z)?sh\s*\)", each) for each in command.args)
    if command.program == "eval" and any(map(_VARIABLE.fullmatch, words)):  # after `while read`
        return True
    if command.program == "ssh":
        return len(command.operands) == 1
    if (
        command.program in ("invoke-expression", "at", "batch")
        or command.args == ("run", "-")
        or (command.program == "make" and "-" in values_after(command, "-f"))
        or (command.program, *command.args) == ("crontab", "-")
    ):
        return True
    if any(word in _INPUT or word.strip() in ("$(cat)", "{}") for word in words):
        return True
    outline = Code.read(inline_text(command)).outline
    return bool(_EVALUATES.search(outline) and _READS_INPUT.search(outline))


def _holds_a_download(word: str, variables: set[str]) -> bool:
    if variable := _VARIABLE.fullmatch(word):
        return variable[1] in variables
    start = _SUBSTITUTION.search(word)
    if start is None:
        return False
    inside = word[start.end() :]
    # The SDK cuts a long substitution to `$(...)`. A download has come before it.
    return inside.startswith("...") or any(
        paths.name_of(each) in _FETCHERS | {"gh"} for each in inside.split()[:2]
    )


def _files_saved_by(command: Command) -> list[str]:
    """The names, without folders, of the files that a download could end up in."""
    files = [each.target for each in command.redirections if each.writes]
    if command.program == "tee":
        return [_file_name(each) for each in command.operands]
    named = values_after(command, "-o", "--output", "--output-document", "--out")
    if is_cmdlet(command):
        named = command.flag_values("-OutFile", "-Destination")
        return [_file_name(each) for each in (*files, *named)]
    if command.program in (".downloadfile", "certutil", "bitsadmin"):
        return [_file_name(each) for each in command.args[-1:]]
    if command.program != "curl":
        named += values_after(command, "-O")
    keeps_its_name = (
        command.has_flag("-O", "--remote-name") if command.program == "curl" else not named
    )
    if keeps_its_name or command.program in _FETCHING_CLIS:
        named += [each.partition("?")[0] for each in command.operands if "/" in each]
    return [_file_name(each) for each in (*files, *named) if each not in _INPUT]


def _file_name(word: str) -> str:
    """On Windows, as the SDK gives the name of a program: in lower case, and without `.exe`."""
    name = paths.name_of(word)
    return re.sub(r"\.(exe|cmd|bat|com)$", "", name.lower()) if paths.on_windows() else name


def _files_run_by(command: Command, text: str) -> Iterator[str]:
    if command.program is None:  # as in `& $installer`
        yield from map(
            _file_name, re.findall(r"""(?i)(?:[&.]|process|path) "?(\$[^\s";]+)""", text)
        )
    words = _program_words(command)
    yield from map(_file_name, words)
    if command.program == "invoke-expression":
        given = " ".join(word for each in (command, *upstream(command)) for word in each.args)
        yield from map(_file_name, re.findall(r"[^\s()'\"]+", given))
    if "-" in words:
        yield from (
            _file_name(each.target) for each in command.redirections if each.operator == "<"
        )
        yield from (_file_name(file) for each in upstream(command) for file in each.operands)
    if command.program in _INSTALL_FILES and not command.has_flag("-I", "--info", "-c", "-q", "-K"):
        yield from map(_file_name, command.args)
    yield command.program or ""


def _verifies(command: Command, text: str) -> bool:
    if command.program in ("get-filehash", "get-authenticodesignature"):  # these only print
        return bool(re.search(r"(?i)-[ci]?(eq|ne)\b", text))
    return command.program in _VERIFIERS and any(
        word in ("-c", "--check", "--verify", "-V", "-Vm", "verify-blob")
        for word in (*command.args, *(flag.name for flag in command.flags))
    )


def _code_runs_a_download(command: Command) -> bool:
    if command.program in ("mshta", "regsvr32"):
        return any("://" in each and not is_loopback(each) for each in command.args)
    text = inline_text(command)
    if "://" not in text:
        return False
    code = Code.read(text)
    has_url = any(each.startswith("http") and not is_loopback(each) for each in code.strings)
    imported = code.strings_in(" ".join(re.findall(r'\bimport\("\d+"', code.outline)))
    if any(each.startswith("http") and not is_loopback(each) for each in imported):
        return True
    if "rscript" in command.names:
        return has_url and 'source("' in code.outline
    return has_url and bool(_EVALUATES.search(code.outline) and _FETCHES.search(code.outline))
