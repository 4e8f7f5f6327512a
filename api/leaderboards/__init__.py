"""Each game's ratings, best first."""
