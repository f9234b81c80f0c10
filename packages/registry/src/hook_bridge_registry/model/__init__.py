"""Describes hooks, entries, the registry, the receipt and warnings."""
