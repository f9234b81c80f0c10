"""Reads and fills in the scripts that lie beside this module."""

from importlib.resources import files


def read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def fill(name: str, **values: str) -> str:
    """A script's text, with each `@KEY@` replaced."""
    script = read(name)
    for key, value in values.items():
        script = script.replace(f"@{key}@", value)
    return script
