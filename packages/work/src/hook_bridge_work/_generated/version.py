# Generated from contract/ by `nox -s generate`. Do not edit.
CONTRACT_VERSION = "1.0.0"
