"""Knows each harness's events, matchers and hooks files."""
