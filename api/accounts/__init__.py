"""Signing up, logging in, and the caller's own account."""
