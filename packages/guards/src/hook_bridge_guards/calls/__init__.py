"""Shared by the guards: what a call does. Its commands, inline code, requests and file changes."""
