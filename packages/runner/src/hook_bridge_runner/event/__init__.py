"""One event as hooks see it, and the rules for its matchers, verdicts and continuations."""
