"""Reporting an account, and the moderators' routes."""
