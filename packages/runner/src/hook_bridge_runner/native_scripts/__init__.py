"""Runs a script that was written for one harness on the events of another."""
