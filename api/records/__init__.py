"""Ended matches as documents: exports and imports."""
