"""Tokens for programs, and tickets for streams."""
