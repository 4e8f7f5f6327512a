"""The games and their editions."""
