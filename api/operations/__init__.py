"""Routes for operators: health, readiness and metrics."""
