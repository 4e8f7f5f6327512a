"""What the layers above need to know of the database connection."""

from events.sql import drop_dead_connection

__all__ = ["drop_dead_connection"]
