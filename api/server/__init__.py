"""What a client needs to know of this server."""
