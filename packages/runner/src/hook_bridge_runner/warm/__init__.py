"""The warm server, which imports everything once and forks a handler for each event."""
