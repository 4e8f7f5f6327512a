"""Going on after the database was rewound. Play is assumed to have gone on, and to have shown its secrets."""

import logging
import secrets
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from msgspec import Struct

from events.sql import DATABASE_DOWN
from events.streams import EventType, Stream
from games.record.draft import Draft
from games.record.events import Restored
from server.matches.models import Listing
from server.matches.storage import commits, service_time

logger = logging.getLogger(__name__)


class Rewound(Struct):
    pass


RESTORES: Stream[Rewound] = Stream("restores", EventType("rewound", Rewound))


class Reseeding(NamedTuple):
    done: int
    failed: list[str]
    """The ids of matches whose game is not installed, or cannot load them."""


def last() -> datetime | None:
    entry = RESTORES.last()
    return entry.at if entry else None


def begin_epoch() -> Reseeding:
    """Give every match that has not ended a new seed. To do so twice is harmless."""
    with transaction.atomic():
        RESTORES.lock()
        RESTORES.append(service_time.now(), Rewound())
    live = list(Listing.objects.filter(status__in=["open", "running"]).values_list("id", flat=True))
    failed = []
    for match_id in live:
        try:
            commits.change(match_id, _reseed)
        except DATABASE_DOWN:
            raise
        except Exception as error:
            logger.error("The match %s cannot be given a new seed: %s", match_id, error)
            failed.append(match_id)
    return Reseeding(len(live) - len(failed), failed)


def _reseed(draft: Draft) -> None:
    if not draft.match.ended:
        draft.add(Restored(secrets.token_hex(32)))
