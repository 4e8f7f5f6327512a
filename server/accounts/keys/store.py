"""Keys whose public halves others rely on.

They are in the database as they are: a backup holds them, and `TATAMI_SECRET_KEY` plays no part.
"""

from collections.abc import Callable

from server.accounts.keys.models import Key


def secret(name: str, make: Callable[[], bytes]) -> bytes:
    """The key of this name. The first process to ask makes it, and every other gets the same."""
    while (key := Key.objects.filter(name=name).first()) is None:
        Key.objects.bulk_create([Key(name, make())], ignore_conflicts=True)
    return bytes(key.secret)
