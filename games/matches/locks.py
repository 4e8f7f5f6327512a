"""Taking turns at something that has no row to lock."""

from events.sql import query


def hold(name: str) -> None:
    """Wait for the lock of this name, and keep it until the transaction ends."""
    query("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", (name,))
