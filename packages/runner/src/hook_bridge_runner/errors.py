"""The ways in which an event can go wrong."""


class Refusal(Exception):
    """The event could not be judged at all. The arguments are the cause and the remedy."""

    def __str__(self) -> str:
        return "{}. {}".format(*self.args)


class HookFailure(Exception):
    """One hook gave no verdict. The message follows the hook's name, as in "is missing"."""


class Lost(Exception):
    """A warm process took the event and died. Hooks may have run, so they must not run again."""
