# Generated from contract/ by `nox -s generate`. Do not edit.

POLICY_KEYS = ("guards", "rules", "modes", "options", "extends")
OTHER_KEYS = ("keepGoingLimit", "installFrom", "work")
