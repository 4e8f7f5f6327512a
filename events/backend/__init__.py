"""Django's Postgres backend, on the connections of `events.connections`."""
