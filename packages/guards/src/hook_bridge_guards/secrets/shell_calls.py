"""Judges the commands of one command line."""

import re
from collections.abc import Iterator
from itertools import product

from hook_bridge import Command, ShellTool
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.launchers import with_launched
from hook_bridge_guards.calls.patterns import Patterns
from hook_bridge_guards.guard import Finding, Rule
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import (
    commits,
    copies,
    environment,
    filters,
    flow,
    greps,
    printing,
    search_leaks,
    searches,
    windows_environment,
)
from hook_bridge_guards.secrets.code import Program
from hook_bridge_guards.secrets.files import SecretFiles, shown_name
from hook_bridge_guards.secrets.flow import Fate, Shape
from hook_bridge_guards.secrets.line import Line
from hook_bridge_guards.secrets.powershell_flow import PowerShellFlow
from hook_bridge_guards.secrets.rules import COMMIT, ENVIRONMENT, PRINT, READ_FILE, SEARCH, SEND
from hook_bridge_guards.targets import paths
from hook_bridge_guards.targets.disk import expand
from hook_bridge_guards.targets.names import word_set
from hook_bridge_guards.targets.places import has_glob, path_of

_GIT_SHOWS = word_set("show diff cat-file blame annotate grep")
_SUMMARY = word_set(
    "--stat --name-only --name-status --numstat --shortstat --quiet --no-patch -s -t -e"
)
_SHELLS_OWN = Regex(
    r"/\.(?:\w+_history|(?:ba|z)shrc|zshenv|(?:bash_|z)?profile)\Z|_(?:history\.txt|profile\.ps1)\Z"
)
_PRIVATE_SETTINGS = Regex(r"(?:prod(?:uction)?|/local|/gradle)\.properties\Z")
_SECRET_FILE_VARIABLE = Regex(
    r"(?:\$\{?(?i:env:)?|%)(?:KUBECONFIG|GOOGLE_APPLICATION_CREDENTIALS|(?:DOT)?ENV_FILE|PGPASSFILE"
    r"|\w*(?:(?:PRIVATE|SSH|API)_KEY|TOKEN|PASSWORD|SECRETS?|CREDENTIALS)_(?:FILE|PATH))[}%]?"
)
_STORES: tuple[tuple[Patterns, Shape], ...] = (
    (printing.SECRETS, "document"),
    (printing.SETTINGS, "settings"),
    (printing.STATE, "value"),
)
_POWERSHELLS = ("pwsh", "powershell")
_KEY_TOOLS = word_set("rsa ec dsa pkey pkcs8 pkcs12")


class ShellCall:
    def __init__(self, tool: ShellTool, files: SecretFiles, replaceable: str) -> None:
        self._line, self._files, self._replaceable = Line(tool), files, replaceable
        programs = {each.program for each in self._line.commands}
        is_powershell = tool.dialect == "powershell" or not programs.isdisjoint(_POWERSHELLS)
        self._is_cmd = tool.dialect == "cmd" or "cmd" in programs
        self._flow = (PowerShellFlow if is_powershell else flow.Flow)(self._line, files)

    def findings(self) -> Iterator[Finding]:
        if isinstance(self._flow, PowerShellFlow):
            for fate, what in windows_environment.in_expressions(self._flow):
                yield from _finding(fate, ENVIRONMENT, what)
        for run in self._line.runs:
            command = run.command
            if command.paths or "cp" in command.args:
                yield from self._named_files(run)
            if command.program in copies.PROGRAMS:
                yield from copies.findings(run, self._files, self._flow)
            if command.program == "git" and (path := commits.added_secret(run, self._files)):
                yield COMMIT, f"This adds the secret file {shown_name(path)} to git."
            if command.program in filters.PRINTERS or command.program == "git":
                yield from self._search(run)
            if program := Program.of(command):
                yield from self._code(run, program)
            yield from self._stores(run)
            yield from self._environment(run)
            if not command.is_literal:
                yield from self._computed_files(run)

    def _named_files(self, run: Run) -> Iterator[Finding]:
        command = run.command
        given = [each.path for each in command.redirections if each.operator == "<" and each.path]
        prints = _prints_its_files(command, self._line)
        for path in self._secret_files([*given, *(_inputs(command) if prints else ())], run):
            is_settings = re.search(r"(?i)env|\.vars", paths.name_of(path))
            shape: Shape = "settings" if is_settings else "document"
            if greps.is_grep(command) and not run.is_remote and self._files.text(path):
                test, context = greps.line_test(command), greps.context_of(command)
                if not search_leaks.picks_a_secret(path, self._files, test, context):
                    continue
                shown = not filters.shows_no_values(command)
                fate = self._flow.of_output(command, shape) if shown else None
            elif flow.passes_on(command) or not prints:
                fate = self._flow.of_input(command, shape)
            else:
                fate = self._flow.of_output(command, shape)
            rule = ENVIRONMENT if path.endswith("/environ") else READ_FILE
            yield from _finding(fate, rule, f"the secret file {shown_name(path)}")
        if prints and any(map(_SHELLS_OWN.search, command.reads)) and self._is_sifted(command):
            yield READ_FILE, "This would pick the secrets out of a shell's profile or history."
        if prints:
            yield from self._sifted_settings(run)

    def _sifted_settings(self, run: Run) -> Iterator[Finding]:
        """Where the disk cannot tell: a search for passwords in private settings."""
        for path in filter(_PRIVATE_SETTINGS.search, run.command.reads):
            is_unseen = run.is_remote or self._files.text(path) is None
            if is_unseen and self._is_sifted(run.command):
                yield READ_FILE, f"This would pick the secrets out of {shown_name(path)}."

    def _secret_files(self, named: list[str], run: Run) -> Iterator[str]:
        """With the files on the disk in the place of a glob."""
        may_be_supplied = not run.command.is_literal or run.command.program in (
            "select-string",
            "findstr",
        )
        is_supplied = may_be_supplied and searches.of_command(run.command, self._line)
        for path in named:
            if is_supplied and "**" in path:
                continue  # it is judged as a search
            found = expand(path) if has_glob(path) and not run.is_remote else []
            for each in found or [path]:
                if self._files.is_secret(each, is_remote=run.is_remote):
                    yield each

    def _computed_files(self, run: Run) -> Iterator[Finding]:
        """Those that `paths` lacks: `cat $KUBECONFIG`, and `$(<file)`, which is no command."""
        for word in run.command.args:
            if word.lower().endswith(".historysavepath") and self._is_sifted(run.command):
                yield READ_FILE, "This would pick the secrets out of a shell's profile or history."
            if _SECRET_FILE_VARIABLE.fullmatch(word) and flow.passes_on(run.command):
                fate = self._flow.of_input(run.command, "document")
                yield from _finding(fate, READ_FILE, f"the secret file in `{word[:60]}`")
            for name in re.findall(r"""\$\(<\s*["']?([^\s"')]+)""", word):
                path = path_of(name, run.command)
                if self._files.is_secret(path, is_remote=run.is_remote):
                    fate = self._flow.of_word(run.command, word, "document")
                    yield from _finding(fate, READ_FILE, f"the secret file {shown_name(path)}")

    def _search(self, run: Run) -> Iterator[Finding]:
        command, files = run.command, self._files
        reach = searches.of_command(command, self._line)
        if reach is None or filters.shows_no_values(command):
            return
        is_grep = greps.is_grep(command)
        patterns = greps.patterns_of(command) if is_grep else []
        fate = self._flow.of_output(command, "document")
        path = fate and search_leaks.aimed_at(reach, files, patterns, is_remote=run.is_remote)
        if fate and not path and not run.is_remote:
            test = greps.line_test(command) if is_grep else lambda _: True
            context = greps.context_of(command) if is_grep else 0
            found = reach.secret_files(files).paths
            leaks = (
                each for each in found if search_leaks.picks_a_secret(each, files, test, context)
            )
            path = next(leaks, None)
            if (
                path
                and fate == "shown"
                and search_leaks.is_masked(command, reach, self._line, self._replaceable)
            ):
                return
        if path:
            yield from _finding(fate, SEARCH, f"the secrets of {shown_name(path)}")

    def _code(self, run: Run, program: Program) -> Iterator[Finding]:
        def shown(rule: Rule, what: str, shape: Shape = "document") -> Iterator[Finding]:
            return _finding(self._flow.of_output(run.command, shape), rule, what)

        if name := program.printed_variable():
            yield from shown(ENVIRONMENT, f"the secret `{name[:60]}`", "value")
        if program.prints_environment():
            yield from shown(ENVIRONMENT, "the whole environment")
        if program.sends_environment():
            yield from _finding("sent", ENVIRONMENT, "the whole environment")
        if program.prints_stored_secret():
            yield from shown(PRINT, "a stored secret")
        for path in program.opened_files(run.command):
            if self._files.is_secret(path, is_remote=run.is_remote):
                what = f"the secret file {shown_name(path)}"
                if program.sends_data():
                    yield from _finding("sent", READ_FILE, what)
                elif program.prints_data():
                    yield from shown(READ_FILE, what)

    def _stores(self, given: Run) -> Iterator[Finding]:
        for run, (patterns, shape) in product(with_launched(given), _STORES):
            for _, found in patterns.findings([run]):
                what = f"the secrets that {found.removeprefix('This runs ')[:-1]} gives"
                yield from _finding(self._flow.of_output(given.command, shape), PRINT, what)
                return
        field = printing.SECRET_FIELDS.get(given.command.program or "")
        if field and re.search(field, self._line.tool.command, re.IGNORECASE):
            yield from _finding(
                self._flow.of_output(given.command, "document"), PRINT, "a stored secret"
            )
        if any(printing.CONFIGURATION.findings([given])) and self._is_sifted(given.command):
            yield PRINT, "This would pick the secrets out of a configuration, and show them."

    def _is_sifted(self, command: Command) -> bool:
        """Whether the command, or the next in its pipe, shows just the lines about secrets."""
        pipe = filter(None, (command, self._line.reader(command)))
        sifts = (each for each in pipe if filters.seeks_secrets(each))
        return any(self._flow.of_input(each, "document") == "shown" for each in sifts)

    def _picks_only_by_chance(self, run: Run) -> bool:
        """As `env | grep -i git` does, where masking will get the output and knows the values."""
        line, command = self._line, run.command
        grep = line.reader(command)
        if grep and grep.program == "sort":
            grep = line.reader(grep)
        if grep is None or not greps.is_grep(grep) or filters.aims_at_credentials(grep):
            return False
        # After `source` or in `doppler run`, there are values that our own environment lacks.
        is_ours = not run.is_remote and all(each.work == "shell_read" for each in line.commands)
        is_ours = is_ours and not any(each.program in ("source", ".") for each in line.commands)
        is_plain = command.program in ("env", "printenv") and not line.wrappers(command)
        return (
            is_ours
            and is_plain
            and search_leaks.is_masked(command, searches.Reach(()), line, self._replaceable)
        )

    def _environment(self, run: Run) -> Iterator[Finding]:
        command, line = run.command, self._line
        if command.program in environment.PROGRAMS:
            if environment.prints_all(command, line):
                fate = self._flow.of_output(command, "settings")
                if fate != "shown" or not self._picks_only_by_chance(run):
                    yield from _finding(fate, ENVIRONMENT, "the whole environment")
            elif name := environment.printed_variable(command):
                fate = self._flow.of_output(command, "value")
                yield from _finding(fate, ENVIRONMENT, f"the secret `{name[:60]}`")
        if command.program in windows_environment.PROGRAMS and (
            printed := windows_environment.printed_by(command, is_cmd=self._is_cmd)
        ):
            yield from _finding(self._flow.of_output(command, printed[1]), ENVIRONMENT, printed[0])
        # PowerShell's own variables are not the environment's, and its flow has followed `$env:`.
        is_followed = line.tool.dialect == "powershell" and not (run.is_remote or self._is_cmd)
        if is_followed or (command.is_literal and not command.stdin):
            return
        for name, word in environment.secret_variables(command, line):
            fate = self._flow.of_word(command, word, "value")
            is_request = flow.is_sender(command)
            if not is_request or environment.goes_to_a_stranger(name, command):
                yield from _finding(fate, ENVIRONMENT, f"the secret `{name[:60]}`")


def _finding(fate: Fate, rule: Rule, what: str) -> Iterator[Finding]:
    if fate == "shown":
        yield rule, f"This would show {what}."
    elif fate == "sent":
        yield SEND, f"This sends {what} elsewhere."
    elif fate == "saved":
        yield SEND, f"This copies {what} to a file that is not guarded."


def _prints_its_files(command: Command, line: Line) -> bool:
    program, verb = command.program, "".join(command.operands[:1])
    if program == "git":
        has_patch = verb in ("log", "stash") and command.has_flag("-p", "--patch", "-L")
        is_summary = (
            filters.shows_no_values(command) if verb == "grep" else command.has_flag(*_SUMMARY)
        )
        return (verb in _GIT_SHOWS or has_patch) and not is_summary
    if program == "openssl" and verb in _KEY_TOOLS:
        if command.has_flag("-pubout", "-pubin", "-out", "-nokeys", "-text_pub"):
            return False
        return command.has_flag("-text") or not command.has_flag("-noout")
    if program in ("source", "."):  # with tracing on, the shell prints each assignment
        return re.search(r"\b(?:set|bash|sh) -\w*x", line.tool.command) is not None
    if program in ("docker", "podman", "kubectl"):
        return verb == "cp" and command.args[-1] in ("-", "/dev/stdout")
    if program == "copy":
        return "".join(command.operands[-1:]).lower() == "con"
    if program in ("cp", "scp"):
        return command.args[-1:] in (("/dev/stdout",), ("/dev/tty",), ("/dev/stderr",))
    if program in flow.COMPRESSORS:
        return command.has_flag("-c", "--stdout")
    if program in ("tar", "unzip"):
        return (
            command.has_flag("-p") if program == "unzip" else command.has_flag("-O", "--to-stdout")
        )
    return program == "sqlite3" or flow.passes_on(command)


def _inputs(command: Command) -> list[str]:
    """The files that a program which prints its files is given."""
    if command.program in ("docker", "podman", "kubectl", "scp"):
        return [path_of(each.rpartition(":")[2], command) for each in command.operands]
    others = {each.path for each in command.redirections if each.writes}
    if command.program == "git":
        left_out = (re.fullmatch(searches.GIT_EXCLUSION, each) for each in command.operands)
        names = {paths.name_of(each[1]) for each in left_out if each}
        others.update(each for each in command.paths if each.endswith(tuple(names)))
    if command.program in ("tee", "dd", "sort", "base64", "iconv", "uniq", "xxd"):
        return list(command.reads)
    return [each for each in command.paths if each not in others]
