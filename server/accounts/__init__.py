"""People, bots, tokens and limits."""
