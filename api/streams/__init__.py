"""Long polls and server-sent events. A waiting client holds no thread and no database connection."""
