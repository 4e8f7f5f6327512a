"""A sign of life for processes that have no port: a file whose age a health check can read."""

import os
from pathlib import Path


def beat() -> None:
    if name := os.environ.get("TATAMI_HEALTH_FILE"):
        Path(name).touch()
