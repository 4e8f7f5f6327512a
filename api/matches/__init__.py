"""Matches: creating, finding, reading and playing them."""
