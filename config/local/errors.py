"""The one error that the `tatami` command reports without a traceback."""


class LocalError(Exception):
    """Something that the person at the terminal can put right. The message says what."""
