"""Ninjato in words, from a view alone: its actions, its positions and its cards."""
