"""A sign of life for processes that have no port: a file whose age a health check can read."""

from django.conf import settings


def beat() -> None:
    if settings.TATAMI_HEALTH_FILE:
        settings.TATAMI_HEALTH_FILE.touch()
