"""AI turns and deadlines: what Celery's workers do for a match."""
