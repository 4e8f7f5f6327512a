"""A client for the Tatami game server."""
