"""Reads what the SDK leaves as text: inline code, HTTP requests, and the verbs and names in it."""
