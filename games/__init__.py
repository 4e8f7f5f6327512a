"""The games, and everything that is built around playing them."""
