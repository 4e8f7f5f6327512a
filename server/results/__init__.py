"""What follows from finished matches: ratings, statistics and reviews."""
