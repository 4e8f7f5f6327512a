"""The Postgres broker, with real workers."""
