"""Reads inline code, as in `python -c`, for the commands and files that it spells out."""
