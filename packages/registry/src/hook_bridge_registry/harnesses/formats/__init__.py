"""Reads and edits a harness's hooks in each format: JSON, TOML and a plugin."""
