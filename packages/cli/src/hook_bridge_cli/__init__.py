"""The `hook-bridge` command: parsing and printing only."""
