"""Bots to run as they are, or to copy: `python -m tatami_client.bots.heuristic_bot --help`."""
