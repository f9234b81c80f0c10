"""Reads a length of time from the command line."""

import re

import click

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def seconds(_ctx: click.Context, _option: click.Parameter, value: str) -> float:
    if not (found := re.fullmatch(r"(\d+(?:\.\d+)?)([smhdw])", value)):
        raise click.BadParameter("give a number and one of s, m, h, d or w, such as 10m or 30d")
    return float(found[1]) * _SECONDS[found[2]]
