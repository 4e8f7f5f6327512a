"""The Celery side of reviews. The task is only a wake-up, for the worker that plays the hard AI."""

from celery import shared_task

from games.server.database import unless_database_is_down
from games.server.matches.workers import claims
from games.server.reviews import making

_EVER = 2**62


@shared_task(name="reviews.make", ignore_result=True)
def make() -> None:
    with unless_database_is_down():
        if not _play_waits() and making.make_next_slice():
            # The next slice queues up behind whatever came meanwhile.
            wake_if_due()


def wake_if_due() -> None:
    if making.unclaimed().exists() and not _play_waits():
        make.apply_async(queue="search")


def _play_waits() -> bool:
    return claims.oldest_unclaimed("search", _EVER) is not None
