"""Ratings: a stream of results for each game, and what is projected from it."""
