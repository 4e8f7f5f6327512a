"""A tournament's events, and the pairings and standings that follow from them. No database is involved."""
