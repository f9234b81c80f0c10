# Generated from contract/ by `nox -s generate`. Do not edit.
