"""Keys whose public halves others rely on, so that they must never change.

They are in the database as they are: a backup holds them, and `TATAMI_SECRET_KEY` plays no part.
"""

from collections.abc import Callable

from games.server.keys.models import Key


def secret(name: str, make: Callable[[], bytes]) -> bytes:
    """The key of this name. The first process to ask makes it, and every other gets the same."""
    return bytes(Key.objects.get_or_create(name=name, defaults={"secret": make})[0].secret)
