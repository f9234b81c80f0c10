"""Reads a length of time, or the start of a period, from the command line."""

import re
import time
from datetime import datetime

import click

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def seconds(_ctx: click.Context, _option: click.Parameter, value: str) -> float:
    if not (found := re.fullmatch(r"(\d{1,12}(?:\.\d+)?)([smhdw])", value)):
        raise click.BadParameter("give a number and one of s, m, h, d or w, such as 10m or 30d")
    return float(found[1]) * _SECONDS[found[2]]


def start(ctx: click.Context, option: click.Parameter, value: str | None) -> float | None:
    """The Unix time of an age such as `7d`, or of a local date. `all` has no start."""
    if value is None or value == "all":
        return None
    try:
        if re.match(r"\d{4}-\d\d-\d\d", value):
            return datetime.fromisoformat(value).timestamp()
        return max(0, time.time() - seconds(ctx, option, value))
    except (ValueError, OverflowError, click.BadParameter):
        forms = "an age such as 12h or 7d, a date such as 2026-01-31, or all"
        raise click.BadParameter(f"give {forms}") from None
