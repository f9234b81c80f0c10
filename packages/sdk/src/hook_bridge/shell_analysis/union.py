"""Joins the readings of a line whose dialect is not known for sure."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain

from hook_bridge._access import Files
from hook_bridge.shell_analysis.analysis import Analysis, Listing
from hook_bridge.shell_analysis.command import Command, link_pipes
from hook_bridge.shell_analysis.forms import UNKNOWN
from hook_bridge.shell_analysis.reach import finds_no_program, reached


def in_several(
    command: str, dialects: Sequence[str], read: Callable[[str, str], Analysis]
) -> Analysis:
    """What the line would do in any of these shells. `read` analyses a text in one dialect."""
    parts = {each: reached(command, each) for each in dialects}
    readings = {each: read(part, each) for each, part in parts.items()}
    if own := readings.get("powershell"):
        readings = {
            name: each
            for name, each in readings.items()
            if name == "powershell" or not finds_no_program(each, own)
        }
    if len(readings) > 1 and not parts.get("powershell", "all"):
        del readings["powershell"]
    joined = union(list(readings.values()))
    # Typed into a terminal, the lines that were left out would run, so they are not proven reads.
    is_whole = all(part == command for part in parts.values())
    return joined._replace(
        works=joined.works or (() if is_whole else (UNKNOWN,)),
        parts=tuple((each, parts[each]) for each in readings),
    )


def union(readings: Sequence[Analysis]) -> Analysis:
    """What any of the readings would do. One that its shell would refuse raises no doubt."""
    valid = [each for each in readings if not each.is_invalid]
    is_understood = bool(valid) and all(each.is_understood for each in valid)
    works = tuple(dict.fromkeys(work for each in readings for work in each.works))
    listings = [each.listing for each in readings if each.listing]
    if len(listings) < len(readings):
        return Analysis(None, False, works)
    lists = zip(*(each.files for each in listings), strict=True)
    remotes = [each.remote for each in listings if each.remote]
    listing = Listing(
        _commands(listings),
        tuple(dict.fromkeys(chain.from_iterable(each.redirections for each in listings))),
        Files(*(tuple(dict.fromkeys(chain.from_iterable(each))) for each in lists)),
        cache(partial(_remote_union, remotes)) if remotes else None,
    )
    return Analysis(listing, is_understood, works)


def _remote_union(remotes: list[Callable[[], Analysis]]) -> Analysis:
    return union([each() for each in remotes])


def _commands(listings: list[Listing]) -> tuple[Command, ...]:
    """The first reading's commands, and then those that only a later reading has."""
    commands: list[Command] = []
    earlier: dict[Command, int] = {}
    for listing in listings:
        places: list[int] = []
        for each in listing.commands:
            source = None if each.piped_from_index is None else places[each.piped_from_index]
            command = each._replace(piped_from_index=source)
            places.append(earlier.get(command, len(commands)))
            commands += [command] * (command not in earlier)
        earlier |= {commands[place]: place for place in places}
    link_pipes(commands)
    return tuple(commands)
