"""Computer players: what they are told, and search that knows no game."""
