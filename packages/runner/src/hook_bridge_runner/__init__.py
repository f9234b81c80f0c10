"""Runs hooks under any harness, and fails closed.

Every event imports this package, so it must stay empty of imports.
"""
