"""The server's own private keys."""
