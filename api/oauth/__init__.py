"""Letting an app or a device sign in. Apps begin at `/.well-known/oauth-authorization-server`."""
