"""Reads a registry's guards, rules, modes and options, and says which hooks they call for."""
