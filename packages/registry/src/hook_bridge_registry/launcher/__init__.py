"""Builds the shell code by which an entry reaches the runner."""
