"""The web client. It is static files, and uses only the public API."""
