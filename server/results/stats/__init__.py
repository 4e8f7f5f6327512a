"""Players' statistics: a projection of the matches that have finished."""
