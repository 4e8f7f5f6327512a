"""Measurements and proofs, each run by one command."""
