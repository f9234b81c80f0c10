"""The checks by which `doctor` finds why a hook will not fire."""
