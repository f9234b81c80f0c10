"""Turns declared hooks into a harness's entries, and entries back into hooks."""
