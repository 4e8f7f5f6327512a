"""What the gateway tells Django about a request, beyond what HTTP says."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.http import HttpRequest
from rest_framework.request import Request

from games.refusal import Refusal
from games.server.accounts.rates import Reading
from games.server.accounts.tokens import Found
from games.server.matches.commands.playing import Batch

KEY = "tatami.arrival"


@dataclass(slots=True)
class Arrival:
    began: float = field(default_factory=time.monotonic)
    route: str | None = None
    received: datetime | None = None
    """For a move, when its last byte came."""
    refusal: Refusal | None = None
    """Why no view is to run."""
    body_unread: bool = False
    """The view is only to check the caller, and to answer 100 if the body is worth reading."""
    readings: Sequence[Reading] | None = None
    """Set once the request has been counted against its rate limits, so that it is counted once."""
    batch: Batch | None = None
    """Holds the match already loaded, and stores the move afterwards. The answer waits for that."""
    tokens: Found | None = None
    """Those of the whole batch."""


def arrival_of(request: HttpRequest | Request) -> Arrival:
    arrival: Arrival = request.META.get(KEY) or request.META.setdefault(KEY, Arrival())
    return arrival
