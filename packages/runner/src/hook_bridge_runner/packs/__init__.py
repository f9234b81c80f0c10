"""Fetches the pinned commit of a pack with git, and keeps its files in a private cache."""
