"""Runs hook code in worker processes, which the runner can kill."""
