"""Bots and AI levels against each other with no server, and which of them is better."""
