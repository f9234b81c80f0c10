"""The ways in which an event can go wrong."""


class Refusal(Exception):
    """The event could not be judged at all. Takes the cause, and the way out."""

    def __str__(self) -> str:
        return "{}. {}".format(*self.args)


class HookFailure(Exception):
    """One hook gave no verdict. Its text goes on from the hook's name: "is missing"."""
