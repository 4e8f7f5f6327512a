"""Ninjato's computer players."""
