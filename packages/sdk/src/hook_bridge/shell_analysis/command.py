"""The methods by which a hook examines one simple command."""

from typing import NoReturn

from hook_bridge._generated.shell import CommandFields


class Environment(dict[str, str]):
    """A dict that cannot change, because hooks share it and a Command can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, str]]]:
        return Environment, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A command's `env` cannot be changed. Copy it with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class Command(CommandFields):
    """One simple command of a command line."""

    # This is no field, so that hashing or printing a command does not follow a long pipe.
    _piped_from: "Command | None" = None

    @property
    def piped_from(self) -> "Command | None":
        """The command before this one in a pipe. Of `sudo cat a | wc`, that is `cat`."""
        return self._piped_from

    @property
    def names(self) -> tuple[str, ...]:
        """Each name by which `runs` knows the program, its own first: `pip3.12`, `pip3`, `pip`.

        The module of `python -m` is among them, and so is `docker` for `docker-compose`.
        """
        if self.program is None:
            return ()
        from hook_bridge.shell_analysis.arguments import all_names

        names = all_names(self.program, self.args)
        if self.written_name is None:
            return names
        written = self.written_name.lower()
        return tuple(dict.fromkeys((*names, written, written.removesuffix(".exe"))))

    @property
    def is_dry_run(self) -> bool:
        """Whether a flag such as `--dry-run`, `--help` or make's `-n` says that it will not act.

        That is the program's word and no proof, and the command's redirections still apply.
        """
        from hook_bridge.shell_analysis.rehearsals import is_dry_run

        return is_dry_run(self)

    def runs(self, program: str, *subcommand: str) -> bool:
        """Whether this is `program` with these first operands, whatever flags come between.

        A program's usual name covers its others: `pip` is also `pip3` and `python -m pip`.
        """
        if self.program is None:
            return False
        from hook_bridge.shell_analysis.arguments import runs

        if self.written_name is not None:
            program = program.lower()
            if program.removesuffix(".exe") in (self.program, self.written_name.lower()):
                program = self.program
        if subcommand and self.operands[: len(subcommand)] == subcommand and program in self.names:
            return True
        return runs(self.program, self.args, program, subcommand)

    def has_flag(self, *names: str) -> bool:
        """Whether any of these flags is given: alone, in a cluster, or as `--flag=value`."""
        if self.written_name is not None:
            names = self._in_any_case(names)
        if any(flag.name in names for flag in self.flags):
            return True
        # To a program that we do not know, `-name` may be one flag and not four.
        words = self.args[: self.args.index("--")] if "--" in self.args else self.args
        long = [name for name in names if len(name) > 2 and name[0] == "-" != name[1]]
        return any(word.partition("=")[0] in long for word in words)

    def flag_values(self, *names: str) -> list[str]:
        """The values given to any of these flags, in order."""
        if self.written_name is not None:
            names = self._in_any_case(names)
        return [value for name, value in self.flags if name in names and value is not None]

    def _in_any_case(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """The names, and the flags that are `/s` or `-Force` in another letter case."""
        wanted = {
            name.lower() for name in names if name[:1] == "/" or (name[2:] and name[1:3].isalpha())
        }
        return (*names, *(name for name, _ in self.flags if name.lower() in wanted))


def link_pipes(commands: list[Command]) -> None:
    for each in commands:
        if each.piped_from_index is not None:
            each._piped_from = commands[each.piped_from_index]
