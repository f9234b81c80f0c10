"""Turns what a harness reports into a note, with its class of work and without its secrets."""
