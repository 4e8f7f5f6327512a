"""Matches on the server: commands change them, reads show them, workers move them on, storage keeps them."""
