"""Writes all that is derived from `contract/`. Run it with `nox -s generate`. Never shipped."""
