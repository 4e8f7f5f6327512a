"""Storing tournaments, and the worker that starts their matches and collects the results."""
