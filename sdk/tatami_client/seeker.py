"""Finding matches for a bot, by challenging and by waiting in the queue."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from tatami_client.client import Client
from tatami_client.errors import TatamiError
from tatami_client.shapes import Challenge, Match, QueueRequest

logger = logging.getLogger("tatami_client")

Errand = Callable[[], Match | None]

_RENEW_SECONDS = 20
_ARRIVAL_SECONDS = 1
_QUOTA_SECONDS = 5
_DECLINED_SECONDS = 30


class Seeker:
    """Hands out one errand at a time, which the runner finishes before it asks for the next."""

    def __init__(self, client: Client, challenge: Challenge | None, queue: QueueRequest | None) -> None:
        self._client = client
        self._challenge = challenge
        self._queue = queue
        self._queued = False
        self._entry: str | None = None
        self._renew_at = 0.0
        self._challenge_at = 0.0

    def errand(self, may_queue: bool, may_challenge: bool) -> Errand | None:
        now = time.monotonic()
        if not may_queue:
            return self._leave_queue if self._queued else None
        if self._queue and now >= self._renew_at:
            self._renew_at = now + _RENEW_SECONDS
            return self._enter_queue
        if self._challenge and may_challenge and now >= self._challenge_at:
            return self._create_match
        return None

    def paired(self) -> None:
        """A match came from the queue, which used the entry up."""
        self._renew_at = 0

    def aborted(self) -> None:
        """An opponent who has just declined should not be asked again at once."""
        self._challenge_at = time.monotonic() + _DECLINED_SECONDS

    def withdraw(self, client: Client) -> None:
        """Leave the queue. Not by the entry's id, which a lost answer may have kept from us."""
        if self._queued:
            # If the server is out of reach, the entry will lapse.
            with suppress(TatamiError):
                client.leave_queue()
        self._queued, self._entry, self._renew_at = False, None, 0

    def _leave_queue(self) -> None:
        self.withdraw(self._client)

    def _enter_queue(self) -> None:
        assert self._queue
        if not self._queued:
            logger.info("Waiting in the queue for %s.", self._queue["game"])
        self._queued = True
        wish = self._queue.copy()
        if self._entry:
            wish["renews"] = self._entry
        try:
            self._entry = self._client.enter_queue(**wish)["id"]
        except TatamiError as error:
            if error.code != "not_found":
                raise
            # If it was paired, the match is about to arrive, and may leave no room for another.
            self._entry, self._renew_at = None, time.monotonic() + _ARRIVAL_SECONDS

    def _create_match(self) -> Match | None:
        assert self._challenge
        try:
            return self._client.create_match(**self._challenge)
        except TatamiError as error:
            if error.code != "quota_exceeded":
                raise
            logger.warning("No new match for now: %s", error.detail)
            self._challenge_at = time.monotonic() + _QUOTA_SECONDS
            return None
