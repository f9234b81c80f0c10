"""Shared by the guards: what a call acts on. Paths, names, the disk and git's checkouts."""
