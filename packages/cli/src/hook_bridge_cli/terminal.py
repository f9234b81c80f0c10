"""Printing. Text from users, hooks and agents must not be able to drive the terminal."""

import json
import re
import sys

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object) -> str:
    """`text` with control characters, and any that the terminal lacks, as escapes."""
    escaped = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))
    encoding = sys.stdout.encoding or "utf-8"
    return escaped.encode(encoding, "backslashreplace").decode(encoding)


def say(text: object = "", *, colour: str | None = None, err: bool = False) -> None:
    click.secho(plain(text), fg=colour, err=err)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


class Failure(click.ClickException):
    """Ends the command with one line and exit code 1."""

    def __init__(self, message: object) -> None:
        super().__init__(plain(message))
