"""Lets a person answer an ask on a harness that cannot ask: the call is held under a code."""
