"""Unguessable ids."""

import secrets

# No capitals or punctuation, so that an id survives any shell, URL, file system or double click.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"


def new_id() -> str:
    """Twenty characters that hold 100 random bits."""
    return "".join(_ALPHABET[byte % 32] for byte in secrets.token_bytes(20))
