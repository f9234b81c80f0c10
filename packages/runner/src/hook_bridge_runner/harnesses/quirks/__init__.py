"""Hand-written code for what a mapping cannot state as data.

A mapping names a quirk, and generation looks for that name in the harness's own module here, and
then in `shared`.
"""
