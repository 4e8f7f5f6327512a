"""OAuth 2.1 for apps that nobody has registered. Authlib speaks the protocol, over ordinary tokens."""
