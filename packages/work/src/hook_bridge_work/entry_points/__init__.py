"""Lets a project's own programs register their work in the ledger."""
