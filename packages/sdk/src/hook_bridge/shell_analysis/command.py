"""The methods by which a hook examines one simple command."""

from hook_bridge._generated.shell import CommandFields


class Command(CommandFields):
    """One simple command of a command line."""

    __slots__ = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Each name by which `runs` knows the program, its own first: `pip3.12`, `pip3`, `pip`.

        The module of `python -m` is among them, and so is `docker` for `docker-compose`.
        """
        if self.program is None:
            return ()
        from hook_bridge.shell_analysis.arguments import all_names

        return all_names(self.program, self.args)

    def runs(self, program: str, *subcommand: str) -> bool:
        """Whether this is `program` with these first operands, whatever flags come between.

        A program's usual name covers its others: `pip` is also `pip3` and `python -m pip`.
        """
        if self.program is None:
            return False
        from hook_bridge.shell_analysis.arguments import runs

        return runs(self.program, self.args, program, subcommand)

    def has_flag(self, *names: str) -> bool:
        """Whether any of these flags is given: alone, in a cluster, or as `--flag=value`."""
        if any(flag.name in names for flag in self.flags):
            return True
        # To a program that we do not know, `-name` may be one flag and not four.
        words = self.args[: self.args.index("--")] if "--" in self.args else self.args
        long = [name for name in names if len(name) > 2 and name[0] == "-" != name[1]]
        return any(word.partition("=")[0] in long for word in words)

    def flag_values(self, *names: str) -> list[str]:
        """The values given to any of these flags, in order."""
        return [value for name, value in self.flags if name in names and value is not None]
