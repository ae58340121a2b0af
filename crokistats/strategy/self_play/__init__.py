"""Rounds played out in compiled code, with a policy that chooses each shot."""
