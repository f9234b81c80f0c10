"""Finds, for `doctor`, the reasons why a hook will not fire."""
