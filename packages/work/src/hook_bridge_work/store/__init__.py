"""Keeps the ledger: its inbox, its database, and the queries on it."""
