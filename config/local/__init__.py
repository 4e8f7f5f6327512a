"""Tatami on one machine: the data folder, its embedded Postgres, and the supervisor."""
