"""Serving the web client's files."""
