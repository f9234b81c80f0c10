"""Finds, reads, checks and saves the registry (`agnos.json`) that judges an event."""
