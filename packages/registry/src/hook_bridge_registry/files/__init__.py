"""Finds, reads and safely rewrites the user's files."""
