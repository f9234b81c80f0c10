"""Each subcommand parses its options, calls another package, and prints the result."""
