"""Unguessable ids, and the ids of the AI's levels."""

import secrets

AI_PREFIX = "ai:"
"""Before a level, it makes an id that stands where an account's would."""

# No capitals or punctuation, so that an id survives any shell, URL, file system or double click.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"


def new_id() -> str:
    """Twenty characters that hold 100 random bits."""
    return "".join(_ALPHABET[byte % 32] for byte in secrets.token_bytes(20))
