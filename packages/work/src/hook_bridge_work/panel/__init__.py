"""The Action Panel: a live page of the ledger."""
