"""The types and constants in which the table of programs is written."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import product
from typing import Final, Literal, NamedTuple

from hook_bridge._access import READS, Access, by_name
from hook_bridge._generated.shell import Work

READ: Final = "shell_read"
WRITE: Final = "filesystem_write"
TEST: Final = "test_execute"
CHECK: Final = "validation_execute"
BUILD: Final = "build_execute"
SERVICE: Final = "service_action"
VCS: Final = "vcs_write"
INSTALL: Final = "package_install"
NETWORK: Final = "network"
UNKNOWN: Final = "unknown"

ALL: Final = 1 << 30
UP_TO_DASHES: Final = ALL + 1
"""As `skip`: the command that the program starts comes after `--`."""
SUBCOMMAND: Final = r"[a-z][a-z\d-]*"
"""A pattern for a word that looks like a subcommand or a resource's name."""

Role = Literal["switch", "value", "file", "folder", "script", "attached", "subject"]
Starts = Literal[
    "command", "line", "shell", "source", "find", "xargs", "fd", "trap", "hidden",
    "cmd", "powershell", "wsl", "expression", "process", "start", "blocks", "forfiles",
    "constructor", "parallel", "queue", "lines", "task",
]  # fmt: skip
Style = Literal["cluster", "gnu", "word", "ordered", "tar", "none", "cmdlet", "slash"]
Quirk = Literal[
    "sed",
    "awk",
    "git",
    "python",
    "date",
    "remote",
    "settings",
    "printf",
    "test",
    "declare",
    "assigns",
    "getopts",
    "unset",
    "set",
    "member",
    "object",
    "assembly",
    "session",
    "attributes",
    "wmic",
    "netsh",
]

Rule = Literal[
    "backup", "bucket", "clean", "compress", "copy", "curl", "dd", "diff", "find", "hosts", "pack",
    "patch", "pathspec", "split", "transfer", "unpack", "wget", "worktree", "zip",
    "archive", "descend", "destination", "included", "items", "new", "rename", "robocopy",
]  # fmt: skip


class Form:
    """One program, or one of its subcommands. Lists of flags are separated by spaces."""

    def __init__(
        self,
        work: Work = UNKNOWN,
        *,
        values: str = "",
        files: str = "",
        subjects: str = "",
        order: str = "",
        clusters: bool = False,
        folder: str = "",
        script: str = "",
        attached: str = "",
        switches: str = "",
        when: Mapping[str, Work] | None = None,
        hides: str = "",
        hides_if: str = "",
        only: str | None = None,
        beyond: tuple[int, Work] | None = None,
        bare: Work | None = None,
        text: int = 0,
        text_unless: str = "",
        text_if: str = "",
        embeds: bool = False,
        tasks: str | None = None,
        style: Style = "cluster",
        own_flags: bool = False,
        starts: Starts | None = None,
        skip: int = 0,
        idle: str = "",
        turns: str = "",
        language: Literal["python", "javascript", "other"] | None = None,
        code: str = "",
        quirk: Quirk | None = None,
    ) -> None:
        self.work = work
        """The program's class of work, unless a field below says otherwise."""
        self._roles: tuple[tuple[Role, str], ...] = (
            ("switch", switches),  # takes no value
            ("value", f"{values} {code}"),  # takes a value that is no path
            ("file", files),  # takes a path
            ("subject", subjects),  # takes what another program would have for operands
            ("folder", folder),  # takes the folder to work in
            ("script", script),  # takes a command line, and runs it
            ("attached", attached),  # may take a value, in the same word only
        )
        self.order = order.split()
        """The parameters that a cmdlet's operands go to, in turn. `a|b` is skipped for either."""
        self.clusters = clusters
        """Whether `/s/q` is two flags and no path, in the `slash` style."""
        self._when, self._hides, self._idle = when or {}, hides, idle
        self.hides_if = hides_if
        """A pattern. An argument that holds it makes the program run a command we do not list."""
        self.only = None if only is None else frozenset(only.split())
        """If given, any other flag makes the class unknown. It suits many flags that write."""
        self.beyond = beyond
        """A number and a class: with more operands than the number, the program has that class."""
        self.bare = bare
        """The program's class when it has no operands."""
        self.text = text
        """How many of the first operands are text and not paths, such as grep's pattern."""
        self.text_unless = text_unless.split()
        """The flags that supply the text in place of those operands, such as grep's `-e`."""
        self.text_if = text_if
        """A pattern that those operands must match to be text. None after `cp` or `--file` is."""
        self.embeds = embeds
        """Whether a path may be part of a word, as in `if=PATH` or `HEAD:PATH`."""
        self.tasks = None if tasks is None else tasks.split()
        """If given, the operands and the values of these flags name tasks of the project."""
        self.style = style
        """How the program reads flags. All styles but `word` and `none` know clusters.

        `gnu` takes `--rec` for `--recursive`, `word` has flags like `-name`, `ordered` has none
        after its first operand, and `tar` needs no dash on the first. `parameters` reads the
        styles `cmdlet` and `slash`, whose flags are `-Name` in any case and `/name` in lower case.
        """
        self.own_flags = own_flags
        """Whether the program's flags have other meanings after a subcommand."""
        self.starts = starts
        """How the program starts other commands, whose work then counts too. See `wrappers`."""
        self.skip = skip
        """How many operands come before the command or the task that the program starts."""
        self.turns = turns.split()
        """The flags with which a wrapper takes words in place of a line, or the other way round."""
        self.language = language
        """The language of which the program is an interpreter. See `interpreters`."""
        self.code = code.split()
        """The flags that give an interpreter its program."""
        self.quirk = quirk
        """The hand-written rule for what data cannot state: see `classify` and `variables`."""

    @property
    def has_other_forms(self) -> bool:
        """Whether one more argument could change the program's class."""
        if self.own_flags:  # such flags end where the subcommand starts
            return False
        by_flag = self._when or self._hides or self.only is not None or self.quirk == "printf"
        return bool(by_flag or self.hides_if or self.beyond or self.bare)

    @cached_property
    def when(self) -> list[tuple[frozenset[str], Work]]:
        """The flags that change the program's class. The first entry that applies counts."""
        return [(frozenset(flags.split()), work) for flags, work in self._when.items()]

    @cached_property
    def hides(self) -> frozenset[str]:
        """The flags that make the program run a command which we do not list."""
        return frozenset(self._hides.split())

    @cached_property
    def idle(self) -> frozenset[str]:
        """Flags with which a wrapper starts nothing."""
        return frozenset(self._idle.split())

    @cached_property
    def roles(self) -> dict[str, Role]:
        named = " ".join([*self._when, self._hides, self._idle, *self.turns]).split()
        roles: dict[str, Role] = dict.fromkeys(named, "switch")
        for role, flags in self._roles:
            roles.update(dict.fromkeys(flags.split(), role))
        return roles


class Use:
    """What a program does to the files that it names. It holds for the subcommands too."""

    def __init__(
        self,
        operands: Access = READS,
        *,
        first: Access | None = None,
        last: Access | None = None,
        flags: Mapping[str, Access] | None = None,
        when: "Mapping[str, Use] | None" = None,
        here: str | None = None,
        prefers_input: bool = False,
        takes: tuple[Access, ...] = (),
        takes_piped: bool = True,
        rule: Rule | None = None,
    ) -> None:
        self.operands = operands
        self.first = first
        """What it does to the first operand, if that differs."""
        self.last = last
        """What it does to the last of several operands, if that differs."""
        self.flags = by_name(flags or {})
        """What it does to the values of these flags. It reads those of its other `files`."""
        self.when = [(frozenset(names.split()), use) for names, use in (when or {}).items()]
        """The flags with which another Use holds. The first entry that applies counts."""
        self.here = here
        """The operand that it takes when it is given none."""
        self.prefers_input = prefers_input
        """Whether it reads a pipe, if there is one, in place of `here`."""
        self.takes = takes
        """If given, what it does to each operand in turn. Those that follow are no files."""
        self.takes_piped = takes_piped
        """Whether a cmdlet that is given no files works on those that are piped to it."""
        self.rule = rule
        """The hand-written rule for what data cannot state: see `file_rules`."""


class Remote(NamedTuple):
    """How a program is told what to run elsewhere. Lists of flags are separated by spaces."""

    skip: int = 1
    """How many operands, such as a host or a container, come before the command."""
    joins: bool = False
    """Whether the command's words are joined into a line for a shell."""
    has_dashes: bool = False
    """Whether the command is what follows `--`, if that is given."""
    ends_at_target: bool = False
    """Whether the program takes no flags of its own after those operands."""
    is_image: bool = False
    """Whether the operand is an image, which may bring its own program."""
    values: str = ""
    """The flags that take a value, besides those below."""
    switches: str = ""
    """If given, every other flag takes a value."""
    script: str = ""
    """The flags that take the command line."""
    module: str = ""
    """The flags that say whether `script` is a command line at all, as Ansible's `-m` does."""
    entrypoint: str = ""
    env: str = ""
    folder: str = ""


class Table(NamedTuple):
    forms: dict[tuple[str, ...], Form]
    parents: frozenset[tuple[str, ...]]
    """The forms that have subcommands."""
    uses: dict[tuple[str, ...], Use]
    remotes: dict[str, list[tuple[tuple[str, ...], Remote]]]
    """For each program, the subcommands that run something elsewhere."""
    dry_runs: dict[str, list[tuple[tuple[str, ...], list[str]]]]
    """For each program, its subcommands with the flags that make them a dry run."""


NO_FORM = Form()


def _paths(key: str) -> Iterable[tuple[str, ...]]:
    return product(*(each.split("|") for each in key.split()))


def build(
    *parts: Mapping[str, Form | Work],
    uses: Mapping[str, Use],
    remotes: Mapping[str, Remote],
    dry_runs: Mapping[str, str],
) -> Table:
    """Join the parts. A key is a program and subcommands, `a|b` means either, a later key wins."""
    forms: dict[tuple[str, ...], Form] = {}
    for part in parts:
        for key, entry in part.items():
            form = entry if isinstance(entry, Form) else Form(entry)
            forms.update(dict.fromkeys(_paths(key), form))
    parents = frozenset(path[:end] for path in forms for end in range(1, len(path)))
    for path in sorted(parents - forms.keys(), key=len):
        above = forms.get(path[:-1], NO_FORM)
        forms[path] = Form(UNKNOWN if above.work == READ else above.work, text=above.text)
    use_of = {path: use for key, use in uses.items() for path in _paths(key)}
    table = Table(forms, parents, use_of, {}, {})
    for key, remote in remotes.items():
        for path in _paths(key):
            table.remotes.setdefault(path[0], []).append((path[1:], remote))
    for key, flags in dry_runs.items():
        for path in _paths(key):
            table.dry_runs.setdefault(path[0], []).append((path[1:], flags.split()))
    return table
